"""The home page and the explanation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.queries.attempts import open_solo_attempt, own_attempts
from games.queries.boards import Board
from games.queries.dailies import daily_on, streak
from guessgame.core.predictors.machines import MACHINES
from guessgame.core.rules.registry import DEFAULT_MODE, MODES
from guessgame.core.scoring.costs import guess_costs
from guessgame.core.text.languages import ENGLISH

_OTHER_MODES = [mode for mode in MODES.values() if mode is not DEFAULT_MODE]
_LEADERS_SHOWN = 3
_GUESS_NUMBERS_SHOWN = (1, 2, 3, 5, 10, 27)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player_id, today = request.user.pk, timezone.localdate()
    daily = daily_on(today)
    context = {
        "unfinished": player_id and open_solo_attempt(player_id, DEFAULT_MODE.key),
        "other_modes": _OTHER_MODES,
        "leaders": Board(DEFAULT_MODE).players(player_id, _LEADERS_SHOWN),
        "daily": daily,
        "own_daily": player_id and own_attempts(player_id).filter(daily=daily.pk).first(),
        "streak": player_id and streak(player_id, today),
    }
    return render(request, "home.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    costs = guess_costs(ENGLISH.alphabet_size)
    context = {
        "language": ENGLISH,
        "other_modes": _OTHER_MODES,
        "machines": MACHINES.values(),
        "costs": {number: costs[number - 1] for number in _GUESS_NUMBERS_SHOWN},
    }
    return render(request, "about/about.html", context)
