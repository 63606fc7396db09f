"""One round of a homework: in play, stopped by the deadline, or over."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.classroom.actions.homework_deadline import accept_result
from games.classroom.queries.homework import Task, homework_rooms
from games.models import Attempt, Room
from games.play.actions.closing import close_if_finished
from games.play.queries.results import result_of
from games.play.views.access import own_attempt
from games.play.views.playing import attempt_page
from games.play.views.results import render_result
from games.sentences.views import removed_round
from games.shared.lookups import found


@require_safe
def attempt(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    """Every round has this address, and a homework's has pages of its own."""
    try:
        mine = own_attempt(request, attempt_id)
    except Http404:
        return removed_round(request, attempt_id)
    if (room := mine.round.room) and room.is_self_paced:
        return _round_page(request, mine, room)
    return attempt_page(request, mine)


def _round_page(request: HttpRequest, attempt: Attempt, room: Room) -> HttpResponse:
    task = Task(attempt.round, attempt)
    # A crash may have come between the last guess and the closing.
    if task.is_done and not attempt.closed_at and close_if_finished(attempt.pk):
        attempt.refresh_from_db()
    context = {"attempt": attempt, "room": room, "seat": attempt.seat, "mode": task.mode, "task": task}
    if task.awaits_more_time:
        return render(request, "classroom/homework/stopped.html", context)
    if result := result_of(attempt):
        if result.unreached:
            messages.info(
                request, _("The deadline passed before you finished this round. Every guess is kept.")
            )
        return render_result(request, result)
    seconds_left = int((found(attempt.round.deadline) - timezone.now()).total_seconds()) + 1
    return render(request, "classroom/homework/play.html", context | {"seconds_left": seconds_left})


@require_POST
def see_result(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    mine = own_attempt(request, attempt_id)
    accept_result(mine, get_object_or_404(homework_rooms(), rounds=mine.round))
    return redirect(mine)
