"""What the formats share in which players get different questions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from uuid import UUID

from django.utils import timezone

from corpora.text.languages import ENGLISH
from games.models import Attempt, Round, Seat
from games.play.queries.rounds import puzzle_for
from games.rooms.formats.format import Format, settle_together
from games.rules.game import State

PUBLIC_TEXT = {"corpus": None, "shelf": "", "language": ENGLISH.code, "guess_cap": None}


class Scripted(Format, ABC):
    ranks_players = False
    is_scripted = True

    @abstractmethod
    def write_scripts(self, round_: Round, attempts: Sequence[Attempt]) -> None: ...

    def deal(self, round_: Round, seats: Sequence[Seat]) -> None:
        self.begin(round_, [Attempt(round=round_, player_id=seat.player_id, seat=seat) for seat in seats])

    def begin(self, round_: Round, attempts: Sequence[Attempt]) -> None:
        """None is a first sight, so none moves par or an estimate."""
        self.write_scripts(round_, attempts)
        for attempt in attempts:
            attempt.first_sight, attempt.day = False, timezone.localdate()
        Attempt.objects.bulk_create(attempts)

    def settle(self, round_: Round, attempts: Sequence[Attempt], states: dict[UUID, State]) -> None:
        for attempt in attempts:
            if not attempt.closed_at:
                settle_together(puzzle_for(attempt), [attempt], states)
