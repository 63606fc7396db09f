"""One person leaving a device to the next, and a guest coming back to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from games.accounts.arriving import next_page
from games.accounts.queries import current_player
from games.accounts.sessions import end_session, start_session
from games.accounts.set_aside import set_aside, take_back, waiting_guests
from games.rooms.queries.holders import can_wait_on_device, known_as, way_back

_DOORS = ("room", "homework", "join-class")


def sign_out(request: HttpRequest) -> HttpResponse:
    came_from = next_page(request, otherwise="home")
    response = redirect(came_from if _is_a_door(came_from) else "home")
    if (player := current_player(request)) is None:
        return response
    if request.method != "POST":
        context = {"name": known_as(player), "way_back": way_back(player), "came_from": came_from}
        return render(request, "accounts/sign_out.html", context)
    make_way(request, response)
    messages.success(request, _("You are signed out."))
    return response


def earlier_guests(request: HttpRequest) -> HttpResponse:
    guests = waiting_guests(request)
    chosen = next((each for each in guests if str(each.pk) == request.POST.get("guest")), None)
    if chosen is None:
        return render(request, "accounts/earlier_guests.html", {"guests": guests})
    response = redirect("home")
    if request.user.is_authenticated:
        messages.error(request, _("Someone is signed in on this device. Sign them out first."))
    else:
        take_back(request, response, chosen)
        start_session(request, chosen)
    return response


def make_way(request: HttpRequest, response: HttpResponse) -> None:
    if player := current_player(request):
        if can_wait_on_device(player):
            set_aside(request, response, player)
        end_session(request)


def _is_a_door(path: str) -> bool:
    """Any other page was the leaver's own."""
    return bool((match := is_valid_path(path)) and match.url_name in _DOORS)
