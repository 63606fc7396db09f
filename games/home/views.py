"""The home page and the explanation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from corpora.machines.registry import MACHINES, MODEL_NAMES
from corpora.text.languages import ENGLISH
from games.boards.queries.dailies import daily_on, left_over_daily, streak
from games.boards.queries.leaderboards import Board
from games.play.queries.attempts import open_solo_attempt, own_attempts
from games.play.queries.matches import matches_of
from games.rules.registry import DEFAULT_MODE, MODES
from games.scoring.costs import guess_costs

_OTHER_MODES = [mode for mode in MODES.values() if mode is not DEFAULT_MODE]
_LEADERS_SHOWN = 3
_MATCHES_SHOWN = 3
_GUESS_NUMBERS_SHOWN = (1, 2, 3, 5, 10, 27)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player_id, today = request.user.pk, timezone.localdate()
    daily = daily_on(today)
    own_daily = own_attempts(player_id).filter(daily=daily.pk).first() if player_id else None
    context = {
        "unfinished": player_id and open_solo_attempt(player_id, DEFAULT_MODE.key),
        "other_modes": _OTHER_MODES,
        "leaders": Board(DEFAULT_MODE).players(player_id, _LEADERS_SHOWN),
        "daily": daily,
        "own_daily": own_daily,
        "left_over": player_id and left_over_daily(player_id, today),
        "matches": player_id and matches_of(player_id, _MATCHES_SHOWN),
        "streak": player_id and streak(player_id, today),
    }
    return render(request, "home/home.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    costs = guess_costs(ENGLISH.alphabet_size)
    context = {
        "language": ENGLISH,
        "other_modes": _OTHER_MODES,
        "machines": MACHINES.values(),
        "model_names": MODEL_NAMES,
        "costs": {number: costs[number - 1] for number in _GUESS_NUMBERS_SHOWN},
    }
    return render(request, "home/about.html", context)
