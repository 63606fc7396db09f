"""Taking up a homework by its link."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from games.classroom.actions.homework import take_up
from games.classroom.queries.homework import homework_in, homework_rooms
from games.classroom.views.doors import DoorForm
from games.shared.lookups import found


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(homework_rooms(), code=code)
    plan = found(room.competition)
    form = DoorForm(request, plan.school_class_id)
    if request.user.pk == plan.teacher_id or form.lets_in(partial(take_up, room)):
        return redirect("homework", code)
    context = {"homework": homework_in(room), "competition": plan, "form": form}
    return render(request, "classroom/homework/join.html", context)
