"""The parts of a result that a page fetches."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from corpora.actions import request_model_play
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.queries import model_status
from games.accounts.access import known_player
from games.play.queries.attempts import own_attempts
from games.play.queries.results import Result, result_of
from games.play.views.result_page import render_result
from games.shared.lookups import found


@require_safe
def panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    return render_result(request, _own_result(request, attempt_id), "play/results/panel.html")


@require_safe
def forecasts(request: HttpRequest, attempt_id: UUID, position: int) -> HttpResponse:
    result = _own_result(request, attempt_id)
    if position >= len(result.game.questions):
        raise Http404
    return render(request, "play/results/forecasts_at.html", {"result": result, "position": position})


@require_safe
def model_progress(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    result = _own_result(request, attempt_id)
    has_played = not result.awaited_models
    if not has_played:
        request_model_play(result.attempt.round.passage)
    status = model_status(result.awaited_models or LANGUAGE_MODELS)
    return JsonResponse({"has_played": has_played, "is_coming": status.is_coming, "message": status.message})


def _own_result(request: HttpRequest, attempt_id: UUID) -> Result:
    attempts = own_attempts(known_player(request).pk).select_related("round__passage__corpus")
    return found(result_of(get_object_or_404(attempts, pk=attempt_id)))
