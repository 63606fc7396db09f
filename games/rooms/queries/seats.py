"""Who sits where."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from corpora.prepared import PreparedValues
from games.accounts.tokens import bare_code
from games.models import Attempt, ExitAnswer, Room, Seat, Vote

_LATELY = timedelta(hours=2)


class SeatInRoom(NamedTuple):
    room_id: int
    seat_id: int


def seat_with_move_code(typed: str) -> Seat | None:
    return Seat.objects.filter(move_code=bare_code(typed), room__ended_at=None).select_related("room").first()


def seat_of(player_id: int, typed_code: str) -> Seat | None:
    seats = _seats_by_code(bare_code(typed_code)).filter(player=player_id, removed=False)
    return seats.select_related("room").last()


def seats_held_by(player_ids: Sequence[int], room_code: str) -> list[SeatInRoom | None]:
    by_player = {player: SeatInRoom(room, pk) for player, room, pk in _held(list(player_ids), room_code)}
    return [by_player.get(player_id) for player_id in player_ids]


@PreparedValues
def _held(player_ids: list[int], room_code: str) -> QuerySet[Any, tuple[int, int, int]]:
    seats = _seats_by_code(room_code).filter(player__in=player_ids, removed=False)
    return seats.values_list("player", "room", "pk")


def players_seats(room_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(room=room_id, removed=False, is_crowd=False)


def held_seats(room_id: int) -> QuerySet[Seat]:
    """A seat that was left empty keeps its results, but is not dealt in."""
    return players_seats(room_id).filter(Q(player__isnull=False) | Q(is_simulated=True))


def removed_seats(room_id: int) -> QuerySet[Seat]:
    """Those that the host may let back, which the spare seat left by merging two players is not."""
    return Seat.objects.filter(room=room_id, removed=True).exclude(
        player=None, is_simulated=False, former_players=[]
    )


def seats_lost_by(room_id: int, player_ids: Collection[int]) -> dict[int, Seat]:
    """By player, the seat that a seat code took from them. Their own comes before a borrowed one."""
    lost: dict[int, Seat] = {}
    if player_ids:
        for seat in Seat.objects.filter(room=room_id, former_players__overlap=list(player_ids)):
            lost = dict.fromkeys(seat.former_players, seat) | lost | {seat.former_players[0]: seat}
    return lost


def lost_seat(player_id: int, typed_code: str) -> Seat | None:
    """For someone with no seat: the one that was removed or moved, unless they can just take it back."""
    seats = _seats_by_code(bare_code(typed_code))
    seat = seats.filter(Q(player=player_id) | Q(former_players__contains=[player_id])).last()
    if seat is None:
        return None
    seat = seats.filter(player=player_id).last() or seats_lost_by(seat.room_id, [player_id])[player_id]
    return None if seat.waits_for(player_id) and not seat.removed else seat


def seat_to_go_back_to(player_id: int) -> Seat | None:
    """In a lesson that is still on, or among friends, if it was opened or played in lately."""
    lately = timezone.now() - _LATELY
    seats = Seat.objects.filter(
        Q(room__created_at__gt=lately) | Q(room__watched_at__gt=lately),
        player=player_id,
        removed=False,
        room__ended_at=None,
        room__kind__in=Room.TAUGHT + Room.FINALS + Room.AMONG_FRIENDS,
    )
    return seats.select_related("room").order_by("pk").last()


def played_from(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    guessed = Attempt.objects.filter(seat=OuterRef("pk"), guess_count__gt=0)
    voted, answered = (model.objects.filter(seat=OuterRef("pk")) for model in (Vote, ExitAnswer))
    return seats.filter(Exists(guessed) | Exists(voted) | Exists(answered))


def latest_seat(player_id: int) -> Seat | None:
    """The player's seat in the last room of friends where they saw a round to its end."""
    seats = Seat.objects.filter(
        player=player_id, room__kind__in=Room.AMONG_FRIENDS, attempts__round__closed_at__isnull=False
    )
    return seats.select_related("room").order_by("-attempts__round__closed_at").first()


def _seats_by_code(code: str) -> QuerySet[Seat]:
    """By the room's code, or by one that it had before. Oldest first."""
    known_as = Q(room__code=code) | Q(room__former_codes__contains=[code])
    return Seat.objects.filter(known_as).exclude(room__kind__in=Room.SELF_PACED).order_by("pk")
