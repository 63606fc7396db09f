"""The host's console for a lesson."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.actions import hosting
from games.actions.closing_rooms import close_room_round
from games.actions.moving_seats import offer_seat
from games.actions.refusals import RefusedError
from games.actions.voting import close_ballot_now
from games.models import Room, Seat, Stage
from games.queries.rooms import lessons_hosted_by, players_seats
from games.views.access import found, known_player
from games.views.share_links import share_link
from guessgame.core.text.names import NameRefusedError, tidy_name

# Each says what the room should become, not what to flip, so that a command sent twice does no harm.
_COMMANDS: dict[str, Callable[[Room, QueryDict], None]] = {
    "start": lambda room, form: hosting.start_stage(room, _stage(room, form)),
    "end-round": lambda room, form: close_room_round(room.pk, _number(form, "round")),
    "reveal": lambda room, form: close_ballot_now(room.pk, _number(form, "position")),
    "pause": lambda room, form: hosting.set_paused(room, _is_on(form)),
    "lock": lambda room, form: hosting.set_switches(room, locked=_is_on(form)),
    "hide-ranks": lambda room, form: hosting.set_switches(room, ranks_hidden=_is_on(form)),
    "show-podium": lambda room, form: hosting.set_switches(room, shows_podium=_is_on(form)),
    "add-time": lambda room, form: hosting.add_time(room),
    "change-code": lambda room, form: hosting.change_code(room),
    "end": lambda room, form: hosting.end_lesson(room),
    "add-time-for": lambda room, form: hosting.add_time_for(_seat(room, form)),
    "rename": lambda room, form: hosting.rename(_seat(room, form), tidy_name(form.get("name", "")[:200])),
    "move": lambda room, form: offer_seat(_seat(room, form)),
    "remove": lambda room, form: hosting.remove_seats(room, _numbers(form, "seats")),
}


@require_safe
@never_cache
def console(request: HttpRequest, room_id: int) -> HttpResponse:
    room = _own_lesson(request, room_id)
    context = {
        "room": room,
        "stages": Stage.objects.filter(competition=room.competition_id),
        "link": share_link(request, room.get_absolute_url()),
        "projector": share_link(request, reverse("screen", args=[room.screen_key])),
    }
    return render(request, "rooms/console.html", context)


@require_POST
def command(request: HttpRequest, room_id: int, verb: str) -> HttpResponse:
    room = _own_lesson(request, room_id)
    try:
        found(_COMMANDS.get(verb))(room, request.POST)
    except (RefusedError, NameRefusedError) as refusal:
        return HttpResponseBadRequest(str(refusal), content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


def _own_lesson(request: HttpRequest, room_id: int) -> Room:
    return get_object_or_404(lessons_hosted_by(known_player(request).pk), pk=room_id)


def _stage(room: Room, form: QueryDict) -> Stage:
    return get_object_or_404(Stage, competition=room.competition_id, pk=_number(form, "stage"))


def _seat(room: Room, form: QueryDict) -> Seat:
    return get_object_or_404(players_seats(room.pk), pk=_number(form, "seat"))


def _is_on(form: QueryDict) -> bool:
    return form.get("on") == "true"


def _number(form: QueryDict, field: str) -> int:
    return found(next(iter(_numbers(form, field)), None))


def _numbers(form: QueryDict, field: str) -> list[int]:
    return [int(text) for text in form.get(field, "").split(",") if text.isdecimal() and len(text) < 18]
