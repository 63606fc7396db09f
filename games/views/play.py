"""Playing alone."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.actions.closing import skip
from games.actions.solo import declare_known, start_or_resume_solo
from games.models import Room
from games.queries.matches import rival_with_code
from games.queries.results import result_of
from games.views.access import chosen_mode, known_player, own_attempt
from games.views.homework_round import round_page
from games.views.refusals import explains_refusals
from games.views.result_page import render_result
from guessgame.accounts.actions import player_or_new_guest
from guessgame.core.rules.registry import MODES


@explains_refusals
def start(request: HttpRequest) -> HttpResponse:
    # Only a form starts a round: link previews and crawlers must not make guests.
    if request.method != "POST":
        return redirect("home")
    mode = chosen_mode(request.POST)
    return redirect(start_or_resume_solo(player_or_new_guest(request), mode))


@require_safe
def attempt(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    """The round while it is open, and its result from then on."""
    mine = own_attempt(request, attempt_id)
    if (room := mine.round.room) and room.kind == Room.Kind.HOMEWORK:
        return round_page(request, mine, room)
    rival = rival_with_code(mine, request.GET.get("beside", ""))
    if result := result_of(mine, rival):
        return render_result(request, result)
    if room:
        return redirect(room)
    if mine.script:
        return (
            redirect("lab-curve")
            if mine.closed_at
            else render(request, "play/trials.html", {"attempt": mine})
        )
    return render(request, "play/page.html", {"attempt": mine, "mode": MODES[mine.round.mode]})


@require_POST
def skip_rest(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    mine = own_attempt(request, attempt_id)
    skip(mine)
    return redirect(mine)


@require_POST
@explains_refusals
def know_passage(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    mine = own_attempt(request, attempt_id)
    declare_known(known_player(request), mine)
    return redirect(mine)
