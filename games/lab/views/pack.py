"""A teacher's lab pack, for one lesson or for a whole class."""

from io import BytesIO

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.access import teacher
from games.classroom.queries.reports import reported_rooms, rooms_of_class
from games.classroom.views.access import own_class
from games.lab.pack import pack_of, packed_rounds, worksheet_rounds, write_nameless_play
from games.models import Room
from games.scoring import shannon
from games.shared.downloads import download
from games.shared.lookups import found


@require_safe
def of_room(request: HttpRequest, room_id: int) -> HttpResponse:
    back, data = (reverse(name, args=[room_id]) for name in ("report", "report-lab-data"))
    return _page(request, _own_room(request, room_id), back, data)


@require_safe
def data_of_room(request: HttpRequest, room_id: int) -> HttpResponse:
    return _data(_own_room(request, room_id))


@require_safe
def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    back, data = (reverse(name, args=[class_id]) for name in ("class-report", "class-lab-data"))
    return _page(request, _own_class_rooms(request, class_id), back, data)


@require_safe
def data_of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    return _data(_own_class_rooms(request, class_id))


def _own_room(request: HttpRequest, room_id: int) -> QuerySet[Room]:
    room = get_object_or_404(reported_rooms(teacher(request)), pk=room_id)
    return Room.objects.filter(pk=room.pk)


def _own_class_rooms(request: HttpRequest, class_id: int) -> QuerySet[Room]:
    return rooms_of_class(own_class(request, class_id))


def _page(request: HttpRequest, rooms: QuerySet[Room], back: str, data: str) -> HttpResponse:
    rounds = {str(round_.pk): round_ for round_ in worksheet_rounds(rooms)}
    chosen = request.GET.get("round") or next(iter(rounds), None)
    context = {
        "pack": chosen and pack_of(found(rounds.get(chosen))),
        "rounds": rounds.values(),
        "back": back,
        "data": packed_rounds(rooms).exists() and data,
        "shannon": shannon,
    }
    return render(request, "lab/pack.html", context)


def _data(rooms: QuerySet[Room]) -> HttpResponse:
    output = BytesIO()
    write_nameless_play(output, list(packed_rounds(rooms)))
    return download(output.getvalue(), "guesses without names", "csv")
