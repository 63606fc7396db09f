"""The operator's renaming of a player."""

import re

from django.db import transaction
from django.db.models import Q

from games.accounts.models import FormerName, Player
from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.models import Room, Seat, rename_in_leagues
from games.rooms.actions.seating import rename_seat
from games.shared.locks import lock_all, locked


@transaction.atomic
def rename_player(player_id: int, name: str) -> None:
    """The old name leaves every room. It still signs them in, since nobody has told them the new one."""
    seats = Seat.objects.filter(Q(player=player_id) | Q(pupil__player=player_id))
    lock_all(Room.objects.filter(pk__in=seats.values("room")))
    player = locked(Player, player_id)
    old_name, player.name = player.name, name
    player.save(update_fields=["name", "name_key"])
    player.former_names.filter(name_key=player.name_key).delete()
    if name_key(old_name) != player.name_key:
        FormerName.objects.update_or_create(name_key=name_key(old_name), defaults={"player": player})
    rename_in_leagues([player_id], name)
    for seat in seats:
        if _is_named_after(seat.name, old_name):
            rename_seat(seat, name)


def _is_named_after(seat_name: str, name: str) -> bool:
    """A second of one name in a room has a number, for which a long name is cut short."""
    number = re.search(r" \d+$", seat_name)
    numbered = name[: MAX_NAME_LENGTH - len(number[0])] + number[0] if number else name
    return name_key(seat_name) in (name_key(name), name_key(numbered))
