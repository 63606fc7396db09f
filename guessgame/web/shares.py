"""Limited space, shared so that whoever holds the most is the one who loses some."""

from collections import Counter
from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")

BYTES_A_PLACE = 16 * 1024


def places_for(body_bytes: int) -> int:
    return 1 + body_bytes // BYTES_A_PLACE


class Shares(Generic[Item]):
    """Each item takes places, and belongs to a party such as an address."""

    def __init__(self, *, most_each: int, most_in_all: int) -> None:
        self._most_each, self._most_in_all = most_each, most_in_all
        self.items_of: dict[Hashable, dict[Item, int]] = {}  # Oldest first.
        self.party_of: dict[Item, Hashable] = {}
        self._places: Counter[Hashable] = Counter()
        self._places_in_all = 0

    def add(self, item: Item, party: Hashable, places: int = 1) -> None:
        self.items_of.setdefault(party, {})[item] = places
        self.party_of[item] = party
        self._places[party] += places
        self._places_in_all += places

    def discard(self, item: Item) -> None:
        if item not in self.party_of:
            return
        party = self.party_of.pop(item)
        places = self.items_of[party].pop(item)
        self._places[party] -= places
        self._places_in_all -= places
        if not self.items_of[party]:
            del self.items_of[party], self._places[party]

    def places_of(self, party: Hashable) -> int:
        return self._places[party]

    def must_give_way(self, latest: Hashable) -> Hashable | None:
        """The party that has to lose an item, now that `latest` has added one."""
        if self._places[latest] > self._most_each:
            return latest
        return self._places.most_common(1)[0][0] if self._places_in_all > self._most_in_all else None
