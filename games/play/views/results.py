"""A result's page, and the parts of it that are fetched."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from corpora.actions import request_model_play
from corpora.machines.registry import missing_machines
from corpora.models import Passage
from corpora.queries import ModelStatus, missing_play_status
from games.play.queries.attempts import attempts_with_texts, claimed
from games.play.queries.ladder import climb_of
from games.play.queries.matches import matches_at
from games.play.queries.passages import languages_dealt
from games.play.queries.results import Result, result_of, results_of
from games.play.queries.strangers import is_pupil
from games.play.views.access import own_attempt
from games.shared.lookups import found
from games.shared.share_links import share_link
from games.shared.wording import active_language, language_asked_for, worded


def _in_the_language_named(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A room's page fetches these parts, and a lesson's language need not be the pupil's own."""

    @wraps(view)
    def in_it(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        with translation.override(language_asked_for(request.GET, active_language())):
            return view(request, *args, **options)

    return in_it


@_in_the_language_named
def render_result(request: HttpRequest, result: Result) -> HttpResponse:
    attempt, game, passage = result.attempt, result.game, result.attempt.round.passage
    is_for_anyone = passage.corpus.is_public and passage.pool != Passage.Pool.ARENA
    can_challenge = is_for_anyone and not (attempt.seat_id or result.unreached or passage.hidden)
    untrained = missing_machines(game.language, passage.corpus.prose_symbols, game.mode.machines)
    # A daily's or a challenge's language was not the player's choice.
    was_given = attempt.daily_id or attempt.challenger_id
    context = {
        "next_language": languages_dealt(active_language())[game.mode] if was_given else game.language,
        "opened": request.GET.get("open"),
        "challenge": can_challenge
        and share_link(request, reverse("challenge", args=[attempt.challenge_code])),
        "matches": [each for each in matches_at(attempt) if each.theirs != result.rival_attempt],
        "is_pupil": is_pupil(attempt.player_id),
        "missing_machines": [worded(machine.name) for machine in untrained],
    }
    return render(request, "play/results/page.html", _context(result, result.model_status) | context)


def panels(claims: Sequence[tuple[UUID, int]], page_language: str) -> list[str | None]:
    """What a room's page shows of each attempt's result, if it has one and is that player's."""
    status_of, drawn = cache(missing_play_status), {}
    with translation.override(page_language):
        for result in results_of(claimed(attempts_with_texts, claims)):
            context = _context(result, status_of(result.game.language, tuple(result.model_keys)))
            drawn[result.attempt.pk, result.attempt.player_id] = render_to_string(
                "play/results/panel.html", context
            )
    return [drawn.get(claim) for claim in claims]


def _context(result: Result, model_status: ModelStatus | None) -> dict[str, Any]:
    game, passage = result.game, result.attempt.round.passage
    return {
        "result": result,
        "climb": climb_of(result.attempt),
        "mode": game.mode,
        "language": game.language,
        "passage": passage,
        "model_status": model_status,
    }


@require_safe
@_in_the_language_named
def forecasts(request: HttpRequest, attempt_id: UUID, position: int) -> HttpResponse:
    result = _own_result(request, attempt_id)
    if position >= len(result.game.questions):
        raise Http404
    return render(request, "play/results/forecasts_at.html", {"result": result, "position": position})


@require_safe
@_in_the_language_named
def model_progress(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    result = _own_result(request, attempt_id)
    has_played = str(len(result.model_keys)) != request.GET.get("shown", "0")  # One more than the page has.
    status = result.model_status or ModelStatus(False, "")
    if status.is_coming:
        request_model_play(result.attempt.round.passage)
    return JsonResponse({"has_played": has_played, "is_coming": status.is_coming, "message": status.message})


def _own_result(request: HttpRequest, attempt_id: UUID) -> Result:
    return found(result_of(own_attempt(request, attempt_id)))
