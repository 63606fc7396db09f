"""A pupil's side of a class: coming in by link, and their own page."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from games.accounts.access import known_player
from games.accounts.models import Pupil
from games.accounts.queries import current_player
from games.classroom.actions.classes import join_class, leave_class
from games.classroom.queries.classes import class_standings, class_with_code, enrolments_of, open_lessons
from games.classroom.views.class_language import render_for_class
from games.classroom.views.doors import DoorForm
from games.rooms.queries.pupils import nickname_of

_LEADERS_SHOWN = 5


def join(request: HttpRequest, code: str) -> HttpResponse:
    if (school_class := class_with_code(code)) is None:
        return render(request, "classroom/classes/dead_link.html", status=404)
    form = DoorForm(request, school_class.pk)
    if form.lets_in(partial(join_class, school_class)):
        return redirect("my-class", school_class.pk)
    context = {"school_class": school_class, "form": form}
    return render_for_class(request, school_class, "classroom/classes/join.html", context)


@require_safe
def my_classes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    classes = [pupil.school_class for pupil in enrolments_of(player)] if player else []
    if len(classes) > 1:
        return render(request, "classroom/classes/my_classes.html", {"classes": classes})
    return redirect("my-class", classes[0].pk) if classes else redirect("find-card")


@require_safe
def my_class(request: HttpRequest, class_id: int) -> HttpResponse:
    pupil, standings = _own_place(request, class_id), class_standings(class_id)
    mine = next((each for each in standings if each.pupil_id == pupil.main_id), None)
    context = {
        "school_class": pupil.school_class,
        "nickname": nickname_of(pupil),
        "mine": mine,
        "ranked": len(standings),
        "leaders": [each for each in standings if each.place <= _LEADERS_SHOWN or each is mine],
        "lesson": open_lessons(class_id).first(),
        "by_card": bool(pupil.card_code),
    }
    return render(request, "classroom/classes/my_class.html", context)


@require_POST
def leave(request: HttpRequest, class_id: int) -> HttpResponse:
    pupil = _own_place(request, class_id)
    if pupil.card_code:
        raise Refusal("A card belongs to its class. Sign out instead.")
    leave_class(pupil)
    messages.success(request, _("You have left the class."))
    return redirect("home")


def _own_place(request: HttpRequest, class_id: int) -> Pupil:
    return get_object_or_404(enrolments_of(known_player(request)), school_class=class_id)
