"""The exit question on a pupil's device, and the count of answers on the projector and the console."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from corpora.errors import Refusal
from games.accounts.access import known_player
from games.classroom.actions.exit_questions import answer_question
from games.classroom.queries.exit_questions import asked_in, choice_of, tally_in, yet_to_answer
from games.rooms.queries.seats import seat_of
from games.rooms.views.forms import number_in
from games.rooms.views.page_language import in_its_language, projected_room
from games.shared.lookups import found
from games.shared.wording import worded


def own_answer(request: HttpRequest, code: str) -> HttpResponse:
    seat = found(seat_of(known_player(request).pk, code))
    in_its_language(seat.room)
    question = found(asked_in(seat.room_id))
    if request.method != "POST":
        return render(request, "classroom/exit/own.html", {"question": question, "choice": choice_of(seat)})
    try:
        answer_question(seat, number_in(request.POST, "choice"))
    except Refusal as refusal:
        return HttpResponseBadRequest(worded(refusal), content_type="text/plain; charset=utf-8")
    return redirect("exit-answer", code)


@require_safe
def answered(request: HttpRequest, key: str) -> HttpResponse:
    room = projected_room(key)
    tally = found(tally_in(room.pk))
    context = {"answered": tally.answered, "asked": tally.answered + yet_to_answer(room.pk)}
    return render(request, "classroom/exit/answered.html", context)
