"""The home page and the explanation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from corpora.machines.registry import MACHINES
from corpora.queries import running_models
from corpora.text.languages import ENGLISH
from games.boards.queries.dailies import daily_on, left_over_daily, streak
from games.home.first_letter import first_letter, worths
from games.home.homework import homework_to_do
from games.play.queries.attempts import open_solo_attempt, own_attempts
from games.play.queries.ladder import ladder_of
from games.play.queries.matches import matches_of
from games.play.queries.passages import languages_dealt
from games.play.queries.strangers import is_pupil
from games.rules.registry import DEFAULT_MODE, MODES
from games.scoring.costs import guess_costs
from games.shared.wording import active_language

_OTHER_MODES = [mode for mode in MODES.values() if mode is not DEFAULT_MODE]
_MATCHES_SHOWN = 3
_GUESS_NUMBERS_SHOWN = (1, 2, 3, 5, 10, 27)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player_id, today = request.user.pk, timezone.localdate()
    daily = daily_on(today)
    languages = languages_dealt(active_language())
    language, ladder = languages[DEFAULT_MODE], ladder_of(player_id)
    context = {
        "text_language": language,
        "other_modes": [(mode, languages[mode]) for mode in _OTHER_MODES],
        "ladder": ladder,
        "next_needs_english": ladder.next and not ladder.next.plays(language),
        "daily": daily,
    }
    if player_id and is_pupil(player_id):
        context |= {"is_pupil": True, "to_do": homework_to_do(player_id)}
    if player_id and own_attempts(player_id).exists():
        context |= {
            "unfinished": open_solo_attempt(player_id, DEFAULT_MODE.key, language.code),
            "own_daily": own_attempts(player_id).filter(daily=daily.pk).first(),
            "left_over": left_over_daily(player_id, today),
            "matches": matches_of(player_id, _MATCHES_SHOWN),
            "streak": streak(player_id, today),
        }
    else:
        context["lesson"] = first_letter(active_language())
    return render(request, "home/home.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    prices = list(zip(worths(), guess_costs(ENGLISH.alphabet_size), strict=True))
    context = {
        "language": ENGLISH,
        "text_language": languages_dealt(active_language())[DEFAULT_MODE],
        "other_modes": _OTHER_MODES,
        "machines": MACHINES.values(),
        "running_models": running_models(),
        "prices": {number: prices[number - 1] for number in _GUESS_NUMBERS_SHOWN},
    }
    return render(request, "home/about.html", context)
