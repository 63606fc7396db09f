"""Starting rounds and attempts."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from corpora.actions import note_played
from corpora.errors import Refusal
from corpora.models import Passage
from corpora.prepared import PreparedValues
from games.models import Attempt, Exposure, Round, Seat
from games.play.actions.exposure import expose
from games.play.queries.passages import machines_that_played, positions_played
from games.rules.mode import Mode
from games.rules.registry import RULES_VERSION


def create_round(
    passage: Passage | None, mode: Mode, length: int, against: Sequence[str] = (), **fields: Any
) -> Round:
    """Its opponent is the first of `against` that has played the passage, or else the strongest that has."""
    if passage is None:
        raise Refusal("This site has no passage on offer for that. Its operator can publish some.")
    if passage.hidden:
        raise Refusal("That passage has been withdrawn, so no new round can start on it.")
    have_played = machines_that_played(passage.pk)
    opponent = next(key for key in (*against, *reversed(list(mode.machines))) if key in have_played)
    note_played(passage)
    return Round.objects.create(
        passage=passage,
        mode=mode.key,
        length=positions_played(passage, mode, length),
        opponent=opponent,
        **{"rules_version": RULES_VERSION, **fields},
    )


def deal_in(round_: Round, seats: Sequence[Seat]) -> None:
    begin(round_, [Attempt(round=round_, player_id=seat.player_id, seat=seat) for seat in seats])


def begin(round_: Round, attempts: Sequence[Attempt]) -> None:
    player_ids = [attempt.player_id for attempt in attempts if attempt.player_id]
    have_seen = set(_have_seen(round_.passage_id, player_ids))
    today = timezone.localdate()
    for attempt in attempts:
        attempt.first_sight = attempt.player_id is not None and attempt.player_id not in have_seen
        attempt.day = today
    Attempt.objects.bulk_create(attempts)
    expose(player_ids, [round_.passage_id])


@PreparedValues
def _have_seen(passage_id: int, player_ids: list[int]) -> QuerySet[Any, int]:
    return Exposure.objects.filter(passage=passage_id, player__in=player_ids).values_list("player", flat=True)
