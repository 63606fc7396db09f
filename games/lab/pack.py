"""The lab pack: a worksheet from a class's own play, and that play without names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from secrets import SystemRandom
from typing import IO, Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce

from corpora.models import Passage
from corpora.text.folding import fold
from corpora.text.languages import SPACE
from games.lab.maths.worksheet import Worksheet
from games.models import Attempt, Room, Round
from games.play.queries.attempts import states_of
from games.play.queries.rounds import puzzle_of
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.debrief import Debrief, debrief_of
from games.rules.moves import Turn
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.downloads import write_csv

COLUMNS = (
    *("round", "format", "mode", "language", "most_guesses", "player", "position", "answer"),
    *("first_guess", "confidence_percent", "wrong_guesses", "found", "cost_bits"),
)


@dataclass(frozen=True)
class Pack:
    round: Round
    sheet: Worksheet
    debrief: Debrief | None

    @property
    def is_vote(self) -> bool:
        return FORMATS[self.round.format].is_vote

    @property
    def is_homework(self) -> bool:
        return self.round.room is not None and self.round.room.is_self_paced


def packed_rounds(rooms: QuerySet[Room]) -> QuerySet[Round]:
    """Only rounds that are over, since the pack shows their text."""
    played = Attempt.objects.counted().values("round")
    rounds = Round.objects.filter(
        room__in=rooms,
        pk__in=played,
        closed_at__isnull=False,
        format__in=[key for key, each in FORMATS.items() if not each.is_scripted],
        passage__pool=Passage.Pool.OPEN,
    )
    return rounds.select_related("passage__corpus").order_by("started_at")


def worksheet_rounds(rooms: QuerySet[Room]) -> list[Round]:
    """Those with guess numbers, best first: Letters has the richest, and then more play is better."""
    modes = [key for key, mode in MODES.items() if mode.estimated_by == "bounds"]
    rounds = packed_rounds(rooms).filter(mode__in=modes).annotate(played=Sum("attempts__position"))
    return sorted(rounds.order_by("-played", "-started_at"), key=lambda each: each.mode != DEFAULT_MODE.key)


def pack_of(round_: Round) -> Pack:
    attempt_ids = round_.attempts.counted_ids()
    plays = [state.turns for state in states_of(round_, attempt_ids).values()]
    game, passage = puzzle_of(round_).game, round_.passage
    rest = passage.text[round_.length - 1 :].partition(SPACE)[2]
    return Pack(
        round_, Worksheet(game, plays, (rest, fold(passage.lead_in, game.language))), debrief_of(round_)
    )


def write_nameless_play(output: IO[bytes], rounds: Sequence[Round]) -> None:
    """A row a turn. Players are numbered at random for each download, and there are no times."""
    write_csv(output, COLUMNS, _nameless_rows(rounds))


def _nameless_rows(rounds: Sequence[Round]) -> Iterator[tuple[Any, ...]]:
    attempts = Attempt.objects.counted().filter(round__in=rounds)
    of_children = attempts.annotate(child=Coalesce("seat__pupil__merged_into", "seat__pupil"))
    seated = of_children.values_list("pk", "round", "seat", "child", "seat__is_crowd", named=True)
    person_of = {
        each.pk: ("pupil", each.child) if each.child else ("seat", each.seat)
        for each in seated
        if not each.seat__is_crowd
    }
    people = list(set(person_of.values()))
    SystemRandom().shuffle(people)
    numbers = {person: number for number, person in enumerate(people, start=1)}
    players = {attempt_id: numbers[person] for attempt_id, person in person_of.items()}
    for number, round_ in enumerate(rounds, start=1):
        game = puzzle_of(round_).game
        where = (number, round_.format, round_.mode, game.language.code, game.max_tries)
        states = states_of(round_, [each.pk for each in seated if each.round == round_.pk])
        for attempt_id in sorted(states, key=lambda each: players.get(each, 0)):
            who = players.get(attempt_id, "room")
            yield from ((*where, who, *row) for row in _rows(states[attempt_id].turns))


def _rows(turns: Sequence[Turn]) -> Iterator[tuple[Any, ...]]:
    for position, turn in enumerate(turns, start=1):
        first = turn.tries[0] if turn.tries else None
        # A wrong word was typed freely, so it could be rude or somebody's name.
        guess = first.value if first and (len(first.value) == 1 or first.value == turn.answer) else ""
        yield (
            *(position, turn.answer.replace(SPACE, "_"), guess.replace(SPACE, "_")),
            *(first and first.confidence_percent, turn.misses, int(turn.found), round(turn.cost_bits, 4)),
        )
