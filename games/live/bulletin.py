"""The `room` message: serialised once for all, with a few words added for each seat."""

from django.utils import timezone

from games.live.outgoing import Message, encode, rounded
from games.queries.rooms import Phase, RoomView, Standing

STANDINGS_SENT = 10
LOBBY_NAMES_SENT = 60


class Bulletin:
    def __init__(self, view: RoomView) -> None:
        self.view = view
        self._by_seat = {row.seat_id: row for row in view.standings}
        shown = (
            view.standings[-LOBBY_NAMES_SENT:]
            if view.phase is Phase.LOBBY
            else view.standings[:STANDINGS_SENT]
        )
        shared = {
            "type": "room",
            "room": view.room.code,
            "version": view.room.version,
            "phase": view.phase,
            "round": view.round
            and {field: getattr(view.round, field) for field in ("number", "mode", "length")},
            "players": len(view.standings),
            "finished": sum(row.closed for row in view.standings),
            "standings": [_public(row) for row in shown],
        }
        self._opening = encode(shared).removesuffix("}")

    def has_seat(self, seat_id: int) -> bool:
        return seat_id in self._by_seat

    def for_seat(self, seat_id: int) -> str:
        row = self._by_seat.get(seat_id)
        return f'{self._opening},"you":{encode(_private(row)) if row else "null"}}}'

    def is_news_to(self, seat_id: int, since: "Bulletin | None") -> bool:
        return since is None or (since._opening, since._by_seat.get(seat_id)) != (
            self._opening,
            self._by_seat.get(seat_id),
        )


def _public(row: Standing) -> Message:
    return {
        "seat": row.seat_id,
        "name": row.name,
        "host": row.is_host,
        "place": row.place,
        "position": row.position,
        "closed": row.closed,
        "score": rounded(row.score) if row.started else None,
        "lead_bits": rounded(row.lead_bits),
    }


def _private(row: Standing) -> Message:
    # A span and not a time, since a phone's clock may be wrong.
    seconds_left = row.deadline and max(0, round((row.deadline - timezone.now()).total_seconds(), 1))
    return {**_public(row), "attempt": row.attempt_id and str(row.attempt_id), "seconds_left": seconds_left}
