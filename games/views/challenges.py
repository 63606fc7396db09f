from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.actions.solo import answer_challenge
from games.queries.challenges import attempt_answering, challenge_with_code
from games.queries.results import result_of
from games.views.access import found
from games.views.refusals import explains_refusals
from games.views.result_page import render_result
from guessgame.accounts.actions import player_or_new_guest
from guessgame.core.rules.registry import MODES


@never_cache
@explains_refusals
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    """An invitation that spoils nothing, and after playing, the two side by side."""
    theirs = found(challenge_with_code(code))
    if request.method == "POST":
        return redirect(answer_challenge(player_or_new_guest(request), theirs))
    mine = attempt_answering(theirs, request.user.pk) if request.user.pk else None
    if mine and (result := result_of(mine, rival=None if mine == theirs else theirs)):
        return render_result(request, result)
    return render(request, "play/challenge.html", {"challenge": theirs, "mode": MODES[theirs.round.mode]})
