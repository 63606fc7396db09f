"""Plain HTTP: taking a seat, which sets a cookie, and the protocol for networks that block websockets."""

from collections.abc import Awaitable, Callable
from functools import wraps

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpora.errors import Refusal
from games.accounts.here import mark_as_here
from games.accounts.sessions import end_session_with_key, set_session_cookie
from games.live import outgoing
from games.live.batches import Batches
from games.live.callers import calling_holder, identify, is_own_origin, playing_holder
from games.live.conversation import UNAVAILABLE, Conversation
from games.live.database import in_thread, report_outage, with_locks
from games.live.incoming import parse_join
from games.live.outgoing import encode
from games.rooms.actions.doors import Knock, come_in
from games.rooms.actions.seating import Seated
from games.shared import rations
from games.shared.wording import active_language

View = Callable[[HttpRequest], Awaitable[HttpResponse]]

NOT_A_PLAYER = Refusal("Start a round or join a room first.", code="not_a_player")

_come_in: Batches[Knock, Seated | Refusal] = Batches(come_in, with_locks)


def _guarded(view: View) -> View:
    @require_POST
    @wraps(view)
    async def guarded(request: HttpRequest) -> HttpResponse:
        if not is_own_origin(request.headers):
            return HttpResponseForbidden(_("Only this site’s own pages may play."), content_type="text/plain")
        try:
            return await view(request)
        except rations.TooMany as refusal:
            return rations.with_any_wait(request, _refuse(refusal))
        except DatabaseError as error:
            report_outage(error)
            return _refuse(UNAVAILABLE, status=503)

    return guarded


@_guarded
async def exchange(request: HttpRequest) -> HttpResponse:
    holder, screen_room_id = await identify(request.headers, request.GET.get("screen"), playing_holder)
    player_id = holder.player_id if holder else None
    if not (player_id or screen_room_id):
        return _refuse(NOT_A_PLAYER)
    return _reply(await Conversation(player_id, screen_room_id).answer(request.body))


@_guarded
async def join(request: HttpRequest) -> HttpResponse:
    message = parse_join(request.body)
    if isinstance(message, Refusal):
        return _refuse(message)
    holder = await calling_holder(request.headers)
    knock = Knock(holder.player_id if holder else None, message.name, message.same_player)
    if not holder:
        rations.GUESTS_AT_DOORS.take(request)
    seated = await _come_in(knock, message.room, active_language())
    if isinstance(seated, Refusal):
        if not holder:
            rations.GUESTS_AT_DOORS.give_back(request)
        return _refuse(seated)
    response = _reply([encode({"type": "seated", "room": message.room, "name": seated.seat.name})])
    if seated.new_session_key:
        set_session_cookie(response, seated.new_session_key)
        mark_as_here(response, seated.seat.player_id)
        if holder:  # Someone else has taken the device over.
            await in_thread(end_session_with_key, holder.session_key)
            response.delete_cookie(settings.CSRF_COOKIE_NAME)
    return response


def _refuse(refusal: Refusal, status: int = 200) -> HttpResponse:
    return _reply([encode(outgoing.error(refusal))], status)


def _reply(messages: list[str], status: int = 200) -> HttpResponse:
    return HttpResponse(f"[{','.join(messages)}]", content_type="application/json", status=status)
