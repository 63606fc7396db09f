"""A player's ladder in one mode. It is read from their rounds, and so goes wherever those go."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import Count, FloatField, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from corpora.machines.kinds import LanguageModel, Machine
from corpora.machines.registry import MACHINES
from corpora.prepared import PreparedValues
from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.play.queries.passages import can_be_dealt_against
from games.play.queries.rounds import mode_of
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE


class Rung(NamedTuple):
    machine: Machine
    state: Literal["beaten", "next", "ahead"]


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]  # Weakest first.
    away: tuple[Machine, ...]  # Unbeaten, but Play has no passage to meet them on, so they have no rung.

    @property
    def next(self) -> Machine | None:
        """Whom Play will bring. None at the top."""
        return next((rung.machine for rung in self.rungs if rung.state == "next"), None)

    @property
    def beaten(self) -> int:
        return sum(rung.state == "beaten" for rung in self.rungs)


class Climb(NamedTuple):
    """What a round that was played for a rung came to."""

    machine: Machine
    # A held win counts once the operator clears it. It is "lost" on a tie too.
    outcome: Literal["won", "held", "lost", "skipped"]
    ladder: Ladder  # As it stands now.


def beaten(player_id: int | None, mode: Mode) -> list[str]:
    """Keys, weakest first."""
    if player_id is None:
        return []
    wins = _wins.first(player_id, mode_key=mode.key, machines=tuple(mode.machines))
    return [key for key, won in zip(mode.machines, wins, strict=True) if won] if wins else []


@PreparedValues
def _wins(player_id: int, *, mode_key: str, machines: tuple[str, ...]) -> QuerySet[Any, Any]:
    rounds = Attempt.objects.filter(player=player_id, round__mode=mode_key, held=False).exclude(rung="")
    wins = {key: Count("pk", filter=_beat(key)) for key in machines}
    return rounds.values("player").annotate(**wins).values_list(*wins)


def unbeaten(player_id: int | None, mode: Mode) -> list[str]:
    done = beaten(player_id, mode)
    return [key for key in mode.machines if key not in done]


def ladder_of(player_id: int | None, mode: Mode = DEFAULT_MODE) -> Ladder:
    """A visitor who has never played has one too."""
    left = [mode.machines[key] for key in unbeaten(player_id, mode)]
    away = tuple(machine for machine in left if not _will_come(machine, player_id))
    coming = [machine for machine in left if machine not in away]
    rungs = (
        Rung(machine, "beaten" if machine not in left else "next" if machine == coming[0] else "ahead")
        for machine in mode.machines.values()
        if machine not in away
    )
    return Ladder(tuple(rungs), away)


def climb_of(attempt: Attempt) -> Climb | None:
    """None unless the attempt is closed, and was against a machine that its player had yet to beat."""
    if attempt.closed_at is None or attempt.rung not in (Attempt.Rung.TRIED, Attempt.Rung.WON):
        return None
    machine, ladder = MACHINES[attempt.round.opponent], ladder_of(attempt.player_id, mode_of(attempt.round))
    if attempt.rung == Attempt.Rung.WON:
        return Climb(machine, "held" if attempt.held else "won", ladder)
    return Climb(machine, "skipped" if attempt.is_skipped else "lost", ladder)


def _will_come(machine: Machine, player_id: int | None) -> bool:
    """The others play every English passage as it is stored."""
    is_late = isinstance(machine, LanguageModel)
    return machine.plays(ENGLISH) and (not is_late or can_be_dealt_against(machine.key, player_id))


def _beat(machine_key: str) -> Q:
    its_bits = Cast(KeyTextTransform(machine_key, "game_par__machine_bits"), FloatField())
    earlier = Q(rung=Attempt.Rung.EARLIER, cost_bits__lt=its_bits)
    return Q(rung=Attempt.Rung.WON, round__opponent=machine_key) | earlier
