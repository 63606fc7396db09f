"""An arena's board: its programs, the machines, and the class's own play."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from django.db.models import Q, Sum

from corpora.machines.kinds import LanguageModel, Machine
from corpora.machines.registry import LANGUAGE_MODELS, SYMBOL_MACHINES
from corpora.models import MachinePlay, Passage
from corpora.text.languages import LANGUAGES
from corpora.text.passages import TEXT_SYMBOLS
from games.accounts.models import Pupil
from games.arena.queries.entries import Progress, finals_of
from games.arena.queries.figures import Figures, figures_of
from games.arena.queries.passages import run_passages
from games.classroom.queries.classes import Member, members_of
from games.models import Arena, Attempt, AttemptQuerySet, Room
from games.rules.registry import DEFAULT_MODE
from games.scoring.race import places


@dataclass(frozen=True)
class Row:
    """A program or a machine, on all the final passages."""

    figures: Figures
    machine: Machine | None = None
    member: Member | None = None  # Its label is for the teacher alone.
    run_id: int | None = None
    place: int | None = None  # Among the programs.


@dataclass(frozen=True)
class Board:
    passages: list[Passage]
    members: list[Member]
    finals: dict[int, Progress]  # By pupil, unfinished ones included.
    rows: list[Row]  # Best first.
    awaited: list[LanguageModel]
    by_hand_here: Figures | None
    by_hand_elsewhere: Figures | None

    @property
    def symbols(self) -> int:
        return len(self.passages) * TEXT_SYMBOLS

    @property
    def programs(self) -> list[Row]:
        return [row for row in self.rows if row.member]

    @property
    def unfinished(self) -> list[tuple[Member, Progress]]:
        begun = ((each, self.finals.get(each.pupil_id)) for each in self.members)
        return [(member, final) for member, final in begun if final and not final.figures]

    @property
    def axis_bits(self) -> int:
        """As far as blind guessing, so that one wild entry does not squeeze the rest."""
        return min(5, ceil(max((_bits(row.figures) for row in self.rows), default=1)))


def board_of(arena: Arena) -> Board:
    passages, finals = run_passages(arena.pk, is_final=True), finals_of(arena)
    members = members_of(arena.school_class_id)
    machines = _machine_rows(passages, arena.language)
    have_played = [row.machine for row in machines]
    awaited = [
        each for each in LANGUAGE_MODELS if each.plays(LANGUAGES[arena.language]) and each not in have_played
    ]
    rows = sorted([*_program_rows(members, finals), *machines], key=lambda row: _bits(row.figures))
    return Board(passages, members, finals, rows, awaited, *_by_hand(arena, passages))


def _bits(figures: Figures) -> float:
    assert figures.cross_entropy
    return figures.cross_entropy.upper


def _program_rows(members: list[Member], finals: dict[int, Progress]) -> list[Row]:
    finished = [
        (member, final.run.pk, final.figures)
        for member in members
        if (final := finals.get(member.pupil_id)) and final.figures
    ]
    ranks = places([_bits(figures) for _, _, figures in finished])
    return [
        Row(figures, member=member, run_id=run_id, place=place)
        for (member, run_id, figures), place in zip(finished, ranks, strict=True)
    ]


def _machine_rows(passages: list[Passage], language_code: str) -> list[Row]:
    """Only those that have played every passage."""
    plays = defaultdict(list)
    stored = MachinePlay.objects.filter(passage__in=passages, symbol_forecasts__isnull=False)
    for key, forecasts in stored.values_list("machine", "symbol_forecasts"):
        plays[key].append(bytes(forecasts or b""))
    return [
        Row(figures_of(plays[key], language_code), machine=machine)
        for key, machine in SYMBOL_MACHINES.items()
        if passages and len(plays[key]) == len(passages)
    ]


def _by_hand(arena: Arena, passages: list[Passage]) -> tuple[Figures | None, Figures | None]:
    """Uncapped Letters at first sight: on the final passages, then in the class's lessons and homework."""
    pupils = Pupil.objects.filter(school_class=arena.school_class_id)
    alike = Attempt.objects.unscripted().filter(
        Q(first_sight=True) | Q(brought_unseen=True),
        closed_at__isnull=False,
        round__mode=DEFAULT_MODE.key,
        round__guess_cap=None,
        round__passage__corpus__language=arena.language,
    )
    here = alike.filter(round__passage__in=passages, player__in=pupils.values("player"))
    taught = alike.counted().filter(seat__pupil__in=pupils).exclude(round__room__kind__in=Room.SIMULATED)
    return _pooled(here), _pooled(taught)


def _pooled(attempts: AttemptQuerySet) -> Figures | None:
    totals = attempts.aggregate(played=Sum("symbols"), bits=Sum("cost_bits"))
    return Figures(totals["played"], totals["bits"] / totals["played"]) if totals["played"] else None
