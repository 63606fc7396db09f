"""Rendering a result, for every view that shows one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from corpora.machines.registry import LAB_MODEL, missing_machines
from corpora.queries import model_status
from games.play.queries.matches import matches_at
from games.play.queries.results import Result
from games.play.queries.strangers import is_pupil
from games.shared.share_links import share_link


def render_result(
    request: HttpRequest, result: Result, template: str = "play/results/page.html"
) -> HttpResponse:
    attempt, game = result.attempt, result.game
    corpus = attempt.round.passage.corpus
    can_challenge = corpus.is_public and not (
        attempt.seat_id or result.unreached or attempt.round.passage.hidden
    )
    context = {
        "result": result,
        "mode": game.mode,
        "language": game.language,
        "passage": attempt.round.passage,
        "missing_machines": missing_machines(game.language, corpus.prose_symbols, game.mode.machines),
        "lab_model": LAB_MODEL,
        "challenge": can_challenge
        and share_link(request, reverse("challenge", args=[attempt.challenge_code])),
        # Asked only if the template shows them, which a room's panel does not.
        "matches": lambda: [each for each in matches_at(attempt) if each.theirs != result.rival_attempt],
        "is_pupil": lambda: is_pupil(attempt.player_id),
        "model_status": result.awaited_models and model_status(result.awaited_models),
    }
    return render(request, template, context)
