"""A pupil as a room knows them: one nickname and one seat, whichever way they came in."""

from collections.abc import Collection

from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from games.accounts.models import Pupil
from games.models import Room, Seat
from games.play.queries.nicknames import latest_nickname

_MAIN_ID = Coalesce("merged_into", "pk", output_field=BigIntegerField())


def nickname_of(pupil: Pupil) -> str:
    return nicknames_of([pupil.pk])[pupil.pk]


def nicknames_of(pupil_ids: Collection[int]) -> dict[int, str]:
    """A child has one, whichever of their merged places they come in by."""
    main_ids = dict(Pupil.with_removed.filter(pk__in=pupil_ids).values_list("pk", _MAIN_ID))
    names = dict(Pupil.with_removed.filter(pk__in=main_ids.values()).values_list("pk", latest_nickname()))
    return {pupil_id: names[main_id] for pupil_id, main_id in main_ids.items()}


def teams_set_for(pupil_ids: Collection[int]) -> dict[int, int]:
    """For those whom the teacher has put in one. A merged child is in the team of the row that was kept."""
    places = Pupil.with_removed.filter(pk__in=pupil_ids)
    teams = places.values_list("pk", Coalesce("merged_into__team", "team"))
    return {pupil_id: team for pupil_id, team in teams if team is not None}


def seats_held_elsewhere(room: Room, player_ids: Collection[int]) -> dict[int, Seat]:
    """For each of these players, any seat that the same child has taken on another device."""
    places = Pupil.objects.filter(player__in=player_ids, school_class__plans=room.plan_id)
    main_ids = dict(places.values_list("player", _MAIN_ID))
    child = Coalesce("pupil__merged_into", "pupil", output_field=BigIntegerField())
    seats = room.seats.annotate(main_id=child).filter(main_id__in=main_ids.values())
    of_child = {seat.main_id: seat for seat in seats.order_by("-removed")}
    return {player_id: of_child[main_id] for player_id, main_id in main_ids.items() if main_id in of_child}
