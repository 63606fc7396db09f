"""The host's console for a lesson."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from games.accounts.access import known_player
from games.accounts.names import tidy_name
from games.classroom.actions.exit_questions import follow_scene
from games.classroom.actions.lessons import start_stage
from games.classroom.queries.running_order import guide_for
from games.classroom.scenes.exit import EXIT
from games.classroom.scenes.registry import SCENES
from games.models import PlannedRound, Room, Seat
from games.rooms.actions import hosting
from games.rooms.actions.moving_seats import offer_seat
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.voting import close_ballot_now
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.rooms import lessons_hosted_by
from games.rooms.queries.seats import players_seats
from games.rooms.views.forms import any_number_in, number_in
from games.rooms.views.page_language import in_its_language
from games.rules.registry import MODES
from games.shared.lookups import found
from games.shared.sent_numbers import numbers_in
from games.shared.share_links import share_link
from games.shared.wording import worded


def _show(room: Room, form: QueryDict) -> None:
    scene = form.get("scene", "")
    if scene and scene not in SCENES:
        raise Refusal("There is no such scene.")
    step = any_number_in(form, "step") or 0
    with transaction.atomic():
        hosting.show(room, number_in(form, "round"), scene, step, podium=form.get("podium") == "true")
        follow_scene(room.pk)


# Each says what the room should become, not what to flip, so that a command sent twice does no harm.
# One about a round says which the console was showing, so that sent late it does nothing to the next.
_COMMANDS: dict[str, Callable[[Room, QueryDict], None]] = {
    "start": lambda room, form: start_stage(room, _stage(room, form), _round(form)),
    "end-round": lambda room, form: close_room_round(room.pk, number_in(form, "round")),
    "reveal": lambda room, form: close_ballot_now(room.pk, number_in(form, "position"), _round(form)),
    "pause": lambda room, form: hosting.set_paused(room, _is_on(form), _round(form)),
    "lock": lambda room, form: hosting.set_switches(room, locked=_is_on(form)),
    "hide-ranks": lambda room, form: hosting.set_switches(room, ranks_hidden=_is_on(form)),
    "show-podium": lambda room, form: hosting.set_switches(room, shows_podium=_is_on(form)),
    "show": _show,
    "add-time": lambda room, form: hosting.add_time(room, number_in(form, "minutes"), _round(form)),
    "change-code": lambda room, form: hosting.change_code(room, form.get("code")),
    "end": lambda room, form: hosting.end_lesson(room),
    "extra-time": lambda room, form: hosting.set_extra_time(_seat(room, form), number_in(form, "minutes")),
    "rename": lambda room, form: hosting.rename(_seat(room, form), tidy_name(form.get("name", "")[:200])),
    "move": lambda room, form: offer_seat(_seat(room, form)),
    "remove": lambda room, form: hosting.remove_seats(room, numbers_in(form.getlist("seats"))),
    "restore": lambda room, form: hosting.restore_seats(room, numbers_in(form.getlist("seats"))),
}


@require_safe
def console(request: HttpRequest, room_id: int) -> HttpResponse:
    room = _own_lesson(request, room_id)
    context = {
        "room": room,
        "link": share_link(request, room.get_absolute_url()),
        "projector": share_link(request, reverse("screen", args=[room.screen_key])),
        "names": {
            "formats": {key: worded(each.name) for key, each in FORMATS.items()},
            "modes": {key: worded(each.name) for key, each in MODES.items()},
        },
    }
    return render(request, "classroom/console.html", context)


@require_safe
def guide(request: HttpRequest, room_id: int) -> HttpResponse:
    room = _own_lesson(request, room_id)
    context = {"room": room, "guide": guide_for(room), "asks_exit_question": room.scene == EXIT.key}
    return render(request, "classroom/console_guide.html", context)


@require_POST
def command(request: HttpRequest, room_id: int, verb: str) -> HttpResponse:
    room = _own_lesson(request, room_id)
    try:
        found(_COMMANDS.get(verb))(room, request.POST)
    except Refusal as refusal:
        return HttpResponseBadRequest(worded(refusal), content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


def _own_lesson(request: HttpRequest, room_id: int) -> Room:
    room = get_object_or_404(lessons_hosted_by(known_player(request).pk), pk=room_id)
    return room if room.ended_at else in_its_language(room)  # The switch no longer changes an ended one.


def _stage(room: Room, form: QueryDict) -> PlannedRound:
    if stage := PlannedRound.objects.filter(plan=room.plan_id, pk=number_in(form, "stage")).first():
        return stage
    raise Refusal("That round is no longer in the plan.")


def _seat(room: Room, form: QueryDict) -> Seat:
    return get_object_or_404(players_seats(room.pk), pk=number_in(form, "seat"))


def _round(form: QueryDict) -> int | None:
    return any_number_in(form, "round")


def _is_on(form: QueryDict) -> bool:
    return form.get("on") == "true"
