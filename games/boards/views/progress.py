from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.boards.queries.dailies import streak
from games.boards.queries.leaderboards import Board
from games.boards.queries.progress import history, progress_of
from games.play.queries.matches import matches_of
from games.play.queries.strangers import is_pupil
from games.play.views.access import chosen_mode
from games.rules.registry import MODES

_ROUNDS_A_PAGE = 20


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    mode, player_id = chosen_mode(request.GET), request.user.pk
    context = {"mode": mode, "modes": MODES.values()}
    if player_id:
        context |= {
            "progress": progress_of(player_id, mode),
            "standing": Board(mode).own_row(player_id),
            "is_pupil": is_pupil(player_id),
            "matches": matches_of(player_id),
            "streak": streak(player_id, timezone.localdate()),
            "page": Paginator(history(player_id), _ROUNDS_A_PAGE).get_page(request.GET.get("page")),
        }
    return render(request, "boards/progress.html", context)
