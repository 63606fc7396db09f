"""Whose page runs next: each address in turn, and within an address each player in turn."""

import asyncio
from collections.abc import Hashable

from guessgame.web.shares import Shares

Ticket = asyncio.Future[bool]


class PageQueue:
    """A ticket comes true when its turn begins, or false if the queue has no room for it."""

    def __init__(self, *, most_each: int, most_in_all: int, at_once: int = 1) -> None:
        self.waiting: Shares[Ticket] = Shares(most_each=most_each, most_in_all=most_in_all)
        self._lanes: dict[Hashable, dict[int | None, list[Ticket]]] = {}  # By address, then by player.
        self._player_of: dict[Ticket, int | None] = {}
        self._free_turns = at_once

    def join(self, network: str, player_id: int | None, places: int) -> Ticket:
        ticket: Ticket = asyncio.get_running_loop().create_future()
        if self._free_turns:
            self._free_turns -= 1
            ticket.set_result(True)
            return ticket
        self.waiting.add(ticket, network, places)
        self._lanes.setdefault(network, {}).setdefault(player_id, []).append(ticket)
        self._player_of[ticket] = player_id
        while greediest := self.waiting.must_give_way(network):
            self._call(max(reversed(self._lanes[greediest].values()), key=len)[-1], may_run=False)
        return ticket

    def leave(self, ticket: Ticket) -> None:
        """Whether it is still waiting, was refused or has had its turn. Call it once."""
        if not ticket.done():
            self._call(ticket, may_run=False)
        elif ticket.result():
            self._pass_turn_on()

    def _pass_turn_on(self) -> None:
        if not self._lanes:
            self._free_turns += 1
            return
        network = next(iter(self._lanes))
        lanes = self._lanes[network] = self._lanes.pop(network)
        player_id = next(iter(lanes))
        lane = lanes[player_id] = lanes.pop(player_id)
        self._call(lane[0], may_run=True)

    def _call(self, ticket: Ticket, *, may_run: bool) -> None:
        network, player_id = self.waiting.party_of[ticket], self._player_of.pop(ticket)
        self.waiting.discard(ticket)
        lanes = self._lanes[network]
        lanes[player_id].remove(ticket)
        if not lanes[player_id]:
            del lanes[player_id]
        if not lanes:
            del self._lanes[network]
        ticket.set_result(may_run)
