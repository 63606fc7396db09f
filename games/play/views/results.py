"""A result's page, and the parts of it that are fetched."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from corpora.actions import request_model_play
from corpora.machines.registry import missing_machines
from corpora.models import Passage
from corpora.queries import ModelStatus
from corpora.text.played_part import rest_of_sentence
from games.play.queries.ladder import climb_of
from games.play.queries.matches import matches_at
from games.play.queries.results import Result, may_show_text, result_of
from games.play.queries.rounds import game_of
from games.play.queries.strangers import is_pupil
from games.play.views.access import own_attempt
from games.shared.lookups import found
from games.shared.share_links import share_link

_ENDING_CHARACTERS = 120


def render_result(
    request: HttpRequest, result: Result, template: str = "play/results/page.html"
) -> HttpResponse:
    attempt, game = result.attempt, result.game
    corpus = attempt.round.passage.corpus
    is_for_anyone = corpus.is_public and attempt.round.passage.pool != Passage.Pool.ARENA
    can_challenge = is_for_anyone and not (
        attempt.seat_id or result.unreached or attempt.round.passage.hidden
    )
    context = {
        "result": result,
        "opened": request.GET.get("open"),
        "climb": climb_of(attempt),
        "mode": game.mode,
        "language": game.language,
        "passage": attempt.round.passage,
        "missing_machines": missing_machines(game.language, corpus.prose_symbols, game.mode.machines),
        "challenge": can_challenge
        and share_link(request, reverse("challenge", args=[attempt.challenge_code])),
        # Asked only if the template shows them, which a room's panel does not.
        "matches": lambda: [each for each in matches_at(attempt) if each.theirs != result.rival_attempt],
        "is_pupil": lambda: is_pupil(attempt.player_id),
        "model_status": result.model_status,
    }
    return render(request, template, context)


@require_safe
def panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    return render_result(request, _own_result(request, attempt_id), "play/results/panel.html")


@require_safe
def ending(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempt = own_attempt(request, attempt_id)
    if not may_show_text(attempt):
        raise Http404
    text, game = attempt.round.passage.printed_text, game_of(attempt.round)
    return JsonResponse({"rest": rest_of_sentence(text, game.symbols, game.language, _ENDING_CHARACTERS)})


@require_safe
def forecasts(request: HttpRequest, attempt_id: UUID, position: int) -> HttpResponse:
    result = _own_result(request, attempt_id)
    if position >= len(result.game.questions):
        raise Http404
    return render(request, "play/results/forecasts_at.html", {"result": result, "position": position})


@require_safe
def model_progress(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    result = _own_result(request, attempt_id)
    has_played = str(len(result.model_keys)) != request.GET.get("shown", "0")  # One more than the page has.
    status = result.model_status or ModelStatus(False, "")
    if status.is_coming:
        request_model_play(result.attempt.round.passage)
    return JsonResponse({"has_played": has_played, "is_coming": status.is_coming, "message": status.message})


def _own_result(request: HttpRequest, attempt_id: UUID) -> Result:
    return found(result_of(own_attempt(request, attempt_id)))
