"""A teacher's lab pack, for one lesson or for a whole class."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.access import teacher
from games.classroom.queries.reports import reported_rooms, rooms_of_class
from games.classroom.views.access import own_class
from games.lab.pack import nameless_csv, pack_of, packed_rounds, worksheet_rounds
from games.models import Room
from games.scoring import shannon
from games.shared.downloads import streamed
from games.shared.lookups import found


@require_safe
def page(request: HttpRequest, **address: int) -> HttpResponse:
    rooms = _own_rooms(request, address)
    names = ("class-report", "class-lab-data") if "class_id" in address else ("report", "report-lab-data")
    back, data = (reverse(name, args=list(address.values())) for name in names)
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


@require_safe
def nameless_play(request: HttpRequest, **address: int) -> StreamingHttpResponse:
    rounds = list(packed_rounds(_own_rooms(request, address)))
    return streamed(nameless_csv(rounds), "guesses without names", "csv")


def _own_rooms(request: HttpRequest, address: dict[str, int]) -> QuerySet[Room]:
    if "class_id" in address:
        return rooms_of_class(own_class(request, address["class_id"]))
    room = get_object_or_404(reported_rooms(teacher(request)), pk=address["room_id"])
    return Room.objects.filter(pk=room.pk)
