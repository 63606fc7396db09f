"""Playing alone."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.actions.refusals import RefusedError
from games.actions.starting import start_or_resume_solo
from games.queries.results import result_of
from games.views.access import chosen_mode, own_attempt
from games.views.results import result_context
from guessgame.accounts.actions import player_or_new_guest
from guessgame.core.rules.registry import MODES


def start(request: HttpRequest) -> HttpResponse:
    # Only a form starts a round: link previews and crawlers must not make guests.
    if request.method != "POST":
        return redirect("home")
    mode = chosen_mode(request.POST)
    try:
        return redirect(start_or_resume_solo(player_or_new_guest(request), mode))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@require_safe
@never_cache
def attempt(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    """The round while it is open, and its result from then on."""
    mine = own_attempt(request, attempt_id)
    if result := result_of(mine):
        return render(request, "results/page.html", result_context(result))
    if room := mine.round.room:
        return redirect(room)
    return render(request, "play/page.html", {"attempt": mine, "mode": MODES[mine.round.mode]})
