"""A pupil's side of a class: coming in by link or card, and their own page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.actions.classes import check_space, join_class, leave_class
from games.exports.personal_data import history_of
from games.queries.classes import (
    class_standings,
    class_with_code,
    enrolments_of,
    nickname_of,
    open_lessons,
    pupil_with_card,
)
from games.views.access import known_player
from games.views.refusals import explains_refusals
from guessgame.accounts.actions import player_or_new_guest, start_session
from guessgame.accounts.models import Pupil
from guessgame.accounts.queries import current_guest, current_player
from guessgame.accounts.set_aside import set_aside

_LEADERS_SHOWN = 5


@never_cache
@explains_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    if (school_class := class_with_code(code)) is None:
        return render(request, "classes/dead_link.html", status=404)
    player = current_player(request)
    if player and enrolments_of(player).filter(school_class=school_class).exists():
        return redirect("my-class", school_class.pk)
    if request.method != "POST":
        return render(request, "classes/join.html", {"school_class": school_class})
    check_space(school_class)
    join_class(school_class, player_or_new_guest(request))
    return redirect("my-class", school_class.pk)


@require_safe
@never_cache
def find_card(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if pupil := pupil_with_card(typed):
        return redirect("card", pupil.card_code)
    return _no_such_card(request, typed)


@never_cache
def card(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing, since scanners and link previews open links too."""
    if (pupil := pupil_with_card(code)) is None:
        return _no_such_card(request, code)
    response = redirect("my-class", pupil.school_class_id)
    if request.user.pk == pupil.player_id:
        return response
    guest = current_guest(request)
    makes_way = guest if guest and not guest.has_card and history_of(guest.pk) else None
    if request.method != "POST":
        context = {"school_class": pupil.school_class, "nickname": nickname_of(pupil), "makes_way": makes_way}
        return render(request, "classes/card.html", context)
    if makes_way:
        set_aside(request, response, makes_way)
    start_session(request, pupil.player)
    return response


@require_safe
@never_cache
def my_classes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    classes = [pupil.school_class for pupil in enrolments_of(player)] if player else []
    if len(classes) > 1:
        return render(request, "classes/my_classes.html", {"classes": classes})
    return redirect("my-class", classes[0].pk) if classes else redirect("find-card")


@require_safe
@never_cache
def my_class(request: HttpRequest, class_id: int) -> HttpResponse:
    pupil, standings = _own_place(request, class_id), class_standings(class_id)
    mine = next((each for each in standings if each.pupil_id == pupil.pk), None)
    context = {
        "school_class": pupil.school_class,
        "nickname": nickname_of(pupil),
        "mine": mine,
        "ranked": len(standings),
        "leaders": [each for index, each in enumerate(standings) if index < _LEADERS_SHOWN or each is mine],
        "lesson": open_lessons(class_id).first(),
        "by_card": bool(pupil.card_code),
    }
    return render(request, "classes/my_class.html", context)


@require_POST
@explains_refusals
def leave(request: HttpRequest, class_id: int) -> HttpResponse:
    leave_class(_own_place(request, class_id))
    messages.success(request, "You have left the class.")
    return redirect("home")


def _own_place(request: HttpRequest, class_id: int) -> Pupil:
    return get_object_or_404(enrolments_of(known_player(request)), school_class=class_id)


def _no_such_card(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "classes/find_card.html", {"typed": typed[:20]}, status=404 if typed else 200)
