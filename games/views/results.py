"""The parts of a result that a page fetches."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corpora.actions import request_model_play
from corpora.machine_needs import missing_machines
from corpora.queries import model_status
from games.queries.attempts import own_attempts
from games.queries.boards import Board
from games.queries.challenges import answers_to
from games.queries.dailies import crowd_beside, streak
from games.queries.results import Result, result_of
from games.views.access import found, known_player
from games.views.share_links import share_link


@require_safe
@never_cache
def panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    return render(request, "results/panel.html", result_context(request, _own_result(request, attempt_id)))


@require_safe
@never_cache
def forecasts(request: HttpRequest, attempt_id: UUID, position: int) -> HttpResponse:
    result = _own_result(request, attempt_id)
    if position >= len(result.game.questions):
        raise Http404
    return render(request, "results/forecasts_at.html", {"result": result, "position": position})


@require_safe
@never_cache
def model_progress(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    result = _own_result(request, attempt_id)
    has_played = not result.awaits_gpt2
    if not has_played:
        request_model_play(result.attempt.round.passage)
    status = model_status()
    return JsonResponse({"has_played": has_played, "is_coming": status.is_coming, "message": status.message})


def result_context(request: HttpRequest, result: Result) -> dict[str, Any]:
    attempt, game = result.attempt, result.game
    rated_player_id = attempt.player_id if attempt.ranked else None
    corpus = attempt.round.passage.corpus
    can_challenge = corpus.is_public and not (attempt.seat_id or result.unreached)
    return {
        "result": result,
        "mode": game.mode,
        "language": game.language,
        "passage": attempt.round.passage,
        "missing_machines": missing_machines(game.language, corpus.prose_symbols, game.mode.machines),
        "standing": rated_player_id and Board(game.mode).own_row(rated_player_id),
        "crowd": attempt.daily and crowd_beside(attempt, attempt.daily),
        "streak": streak(attempt.player_id, timezone.localdate())
        if attempt.daily and attempt.player_id
        else 0,
        "challenge": can_challenge
        and share_link(request, reverse("challenge", args=[attempt.challenge_code])),
        "answers": can_challenge and answers_to(attempt),
        "model_status": result.awaits_gpt2 and model_status(),
    }


def _own_result(request: HttpRequest, attempt_id: UUID) -> Result:
    attempts = own_attempts(known_player(request).pk).select_related("round__passage__corpus")
    return found(result_of(get_object_or_404(attempts, pk=attempt_id)))
