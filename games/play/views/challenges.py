"""A challenge's link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from corpora.marks import translatable
from corpora.text.languages import LANGUAGES
from games.accounts.actions import player_or_new_guest
from games.models import Attempt
from games.play.actions.challenges import take_challenge
from games.play.queries.challenges import Way, approach_to, attempt_answering, challenge_with_code, name_shown
from games.play.queries.matches import matches_at, rival_with_code, side_by_side_url
from games.play.queries.strangers import hidden_from
from games.rules.registry import MODES
from games.shared.wording import worded

_TAKE = translatable("Take the challenge")
# Translators: “They” is the one friend who set the challenge.
_NEW = translatable("You get the same passage, and see how they did as you go.")
# The button for each way in, and then the sentences that it is told.
_INVITATIONS = {
    Way.FRESH: (_TAKE, _NEW, translatable("It is not ranked.")),
    Way.DAILY: (_TAKE, _NEW, translatable("This is your one go at that daily.")),
    Way.IN_PLACE_OF: (
        _TAKE,
        _NEW,
        translatable("It replaces a round that you were dealt on this passage and have not begun."),
    ),
    Way.CARRY_ON: (
        _TAKE,
        translatable("You have this very round open. Carry on with it, and see how they did as you go."),
    ),
    Way.COMPARE: (
        translatable("See us side by side"),
        translatable("You have already played this very round, so that is your answer."),
    ),
    Way.REPLAY: (
        _TAKE,
        translatable("You have met this passage before, so it is a friendly, with no winner."),
    ),
    Way.FINISH_FIRST: (
        translatable("Finish my round first"),
        translatable(
            "You are part way through this passage in a round that counts. Finish or skip that one, "
            "and the challenge comes next."
        ),
    ),
    Way.WITHDRAWN: ("", translatable("That passage has since been withdrawn, so nobody new can play it.")),
}


def challenge(request: HttpRequest, code: str) -> HttpResponse:
    """An invitation that spoils nothing, and once it is answered, the two side by side."""
    theirs, viewer_id = challenge_with_code(code), request.user.pk
    if theirs is None:
        return render(request, "play/challenges/gone.html", status=404)
    if viewer_id and theirs.player_id == viewer_id:
        return redirect(_beside_an_answer(theirs, request.GET.get("beside", "")))
    mine = attempt_answering(theirs, viewer_id) if viewer_id else None
    if mine is None and hidden_from(viewer_id, [theirs.player_id]):
        return render(request, "play/challenges/for_classmates.html", status=403)
    if request.method == "POST":
        mine = take_challenge(player_or_new_guest(request), theirs)
        return redirect(side_by_side_url(mine, theirs) if mine.closed_at else mine)
    if mine and mine.closed_at:
        return redirect(side_by_side_url(mine, theirs))
    way = approach_to(theirs, viewer_id).way
    button, *advice = _INVITATIONS[way]
    context = {
        "challenge": theirs,
        "name": name_shown(theirs, viewer_id),
        "mode": MODES[theirs.round.mode],
        "language": LANGUAGES[theirs.round.passage.corpus.language],
        "advice": " ".join(map(worded, advice)),
        "button": worded(button),
        "stays_unnamed": viewer_id and hidden_from(theirs.player_id, [viewer_id]),
    }
    return render(request, "play/challenges/invitation.html", context)


def _beside_an_answer(own: Attempt, code: str) -> str:
    """The one asked for, or else the latest."""
    finished = (match.theirs for match in matches_at(own) if match.is_my_challenge and match.is_over)
    rival = rival_with_code(own, code) or next(finished, None)
    return side_by_side_url(own, rival) if rival else own.get_absolute_url()
