"""The parts of a result that a page fetches."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corpora.actions import request_model_play
from corpora.queries import model_status
from games.queries.boards import own_row
from games.queries.results import Result, result_of
from games.views.access import found, own_attempt


@require_safe
@never_cache
def panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    return render(request, "results/panel.html", result_context(_own_result(request, attempt_id)))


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


def result_context(result: Result) -> dict[str, Any]:
    attempt, game = result.attempt, result.game
    rated_player_id = attempt.player_id if attempt.ranked else None
    return {
        "result": result,
        "mode": game.mode,
        "passage": attempt.round.passage,
        "standing": rated_player_id and own_row(game.mode.key, game.language.code, rated_player_id),
        "model_status": result.awaits_gpt2 and model_status(),
    }


def _own_result(request: HttpRequest, attempt_id: UUID) -> Result:
    return found(result_of(own_attempt(request, attempt_id)))
