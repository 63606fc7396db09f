"""A room's results. Everyone asks at once, so they are drawn in batches and hold up no page."""

from uuid import UUID

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.batches import Batches
from games.live.callers import playing_holder
from games.live.database import report_outage
from games.play.views.results import panels
from games.shared.wording import active_language

ADDRESS = r"^rounds/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/result/$"
_HEADERS = {"Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'"}

# Small, since verdicts are slower for as long as any thread is busy.
_panel: Batches[tuple[UUID, int], str | None] = Batches(panels, longest_rest_seconds=0.02, largest=10)


@require_safe
@never_cache
async def panel(request: HttpRequest) -> HttpResponse:
    attempt_id = UUID(request.path.split("/")[2])
    try:
        holder = await playing_holder(request.headers)
        html = await _panel((attempt_id, holder.player_id), active_language()) if holder else None
    except DatabaseError as error:
        report_outage(error)
        return HttpResponse(status=503)
    return HttpResponse(html, headers=_HEADERS) if html else HttpResponseNotFound()
