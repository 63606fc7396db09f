"""Playing alone."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from corpora.text.languages import ENGLISH, LANGUAGES
from games.accounts.access import known_player
from games.accounts.actions import player_or_new_guest
from games.models import Attempt
from games.play.actions.closing import skip
from games.play.actions.solo import declare_known, start_or_resume_solo
from games.play.queries.matches import rival_with_code
from games.play.queries.results import result_of
from games.play.views.access import chosen_mode, own_attempt
from games.play.views.results import render_result
from games.rules.registry import MODES
from games.shared.lookups import found


def start(request: HttpRequest) -> HttpResponse:
    # Only a form starts a round: link previews and crawlers must not make guests.
    if request.method != "POST":
        return redirect("home")
    mode = chosen_mode(request.POST)
    language = found(LANGUAGES.get(request.POST.get("language") or ENGLISH.code))
    return redirect(start_or_resume_solo(player_or_new_guest(request), mode, language))


def attempt_page(request: HttpRequest, mine: Attempt) -> HttpResponse:
    """The round while it is open, and its result from then on."""
    rival = rival_with_code(mine, request.GET.get("beside", ""))
    if result := result_of(mine, rival):
        return render_result(request, result)
    if room := mine.round.room:
        return redirect(room)
    if mine.script and mine.closed_at:
        return redirect("lab-curve")
    if mine.script:
        return render(request, "play/trials.html", {"attempt": mine})
    return render(request, "play/page.html", {"attempt": mine, "mode": MODES[mine.round.mode]})


@require_POST
def skip_rest(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    mine = own_attempt(request, attempt_id)
    skip(mine)
    return redirect(mine)


@require_POST
def know_passage(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    mine = own_attempt(request, attempt_id)
    declare_known(known_player(request), mine)
    return redirect(mine)
