"""Using a card. Its code signs a pupil in, so no page's address, and so no browser's history, keeps it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse

from games.accounts.arriving import next_page, onward
from games.accounts.models import Pupil
from games.accounts.queries import current_player
from games.accounts.sessions import cookie_options, start_session
from games.classroom.queries.classes import pupil_with_card
from games.classroom.views.class_language import render_for_class
from games.classroom.views.making_way import make_way
from games.rooms.actions.moving_seats import let_card_reclaim_seats
from games.rooms.queries.holders import known_as, way_back
from games.rooms.queries.pupils import nickname_of
from games.rooms.queries.rooms import room_with_code
from games.rooms.views.page_language import in_its_language

_COOKIE = "guessgame_card"
_SECONDS_TO_FOLLOW_A_REDIRECT = 60


def find_card(request: HttpRequest) -> HttpResponse:
    """The box for a code, or once only, the card that has just been typed or scanned."""
    _follow_the_lesson_ahead(request)
    if request.method == "POST":
        typed = request.POST.get("code", "")
        pupil = pupil_with_card(typed)
        return _show_next(request, pupil) if pupil else _no_such_card(request, typed)
    if _COOKIE not in request.COOKIES:
        return render(request, "classroom/classes/find_card.html")
    pupil = pupil_with_card(request.COOKIES[_COOKIE])
    response = _offer(request, pupil) if pupil else render(request, "classroom/classes/find_card.html")
    response.delete_cookie(_COOKIE)
    return response


def card(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link signs nobody in, since scanners and link previews open links too."""
    if (pupil := pupil_with_card(code)) is None:
        return _no_such_card(request, code)
    if request.method != "POST":
        return _show_next(request, pupil)
    response = onward(request, otherwise=reverse("my-class", args=[pupil.school_class_id]))
    let_card_reclaim_seats(pupil)
    if request.user.pk != pupil.player_id:
        make_way(request, response)
        start_session(request, pupil.player)
    return response


def _follow_the_lesson_ahead(request: HttpRequest) -> None:
    """Someone sent here by a lesson's door stays in its language."""
    door = is_valid_path(next_page(request, otherwise="home"))
    if door and door.url_name == "room" and (room := room_with_code(door.kwargs["code"])):
        in_its_language(room)


def _show_next(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    response = redirect(reverse("find-card", query=request.GET))
    response.set_cookie(_COOKIE, pupil.card_code or "", **cookie_options(_SECONDS_TO_FOLLOW_A_REDIRECT))
    return response


def _offer(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    context = {
        "school_class": pupil.school_class,
        "nickname": nickname_of(pupil),
        "action": reverse("card", args=[pupil.card_code], query=request.GET),
    }
    if (holder := current_player(request)) and holder != pupil.player:
        context |= {"holder": known_as(holder), "way_back": way_back(holder)}
    return render_for_class(request, pupil.school_class, "classroom/classes/card.html", context)


def _no_such_card(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "classroom/classes/find_card.html", {"typed": typed[:20]}, status=404)
