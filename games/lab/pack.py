"""The lab pack: a worksheet from a class's own play, and that play without names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from secrets import SystemRandom
from typing import Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce

from corpora.models import Passage
from corpora.text.folding import fold
from corpora.text.languages import SPACE
from games.lab.maths.worksheet import Worksheet
from games.models import Attempt, Room, Round
from games.play.queries.attempts import states_of
from games.play.queries.bulk_moves import coded_plays, decoded
from games.play.queries.rounds import game_of, puzzle_of
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.debrief import Debrief, debrief_of
from games.rules.game import Game
from games.rules.moves import Turn
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.downloads import CSV_LINE_END, csv_cells, csv_file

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


def nameless_csv(rounds: Sequence[Round]) -> Iterator[bytes]:
    """A row a turn. Players are numbered at random for each download, and there are no times."""
    return csv_file(COLUMNS, _nameless_runs(rounds))


def _nameless_runs(rounds: Sequence[Round]) -> Iterator[str]:
    """The lines of each attempt in turn."""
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
        game = game_of(round_)
        where = (number, round_.format, round_.mode, game.language.code, game.max_tries)
        counted = {each.pk for each in seated if each.round == round_.pk}
        plays = [play for play in coded_plays(round_.pk) if play.attempt_id in counted]
        position_of, line_of = cache(lambda code: decoded(code)[0]), cache(partial(_line, game))
        for play in sorted(plays, key=lambda each: players.get(each.attempt_id, 0)):
            first = csv_cells(*where, players.get(play.attempt_id, "room"))
            lines = (line_of(*codes) for _, codes in groupby(play.codes, position_of))
            yield "".join([f"{first},{line}" for line in lines if line])


def _line(game: Game, *codes: str) -> str:
    """From `position` on, for the moves at one position. Empty if they did not finish it."""
    positions, moves = zip(*map(decoded, codes), strict=True)
    turns = replace(game, questions=(game.questions[positions[0]],)).replay(moves).turns
    return "".join(csv_cells(positions[0] + 1, *_cells(turn)) + CSV_LINE_END for turn in turns)


def _cells(turn: Turn) -> tuple[Any, ...]:
    first = turn.tries[0] if turn.tries else None
    # A wrong word was typed freely, so it could be rude or somebody's name.
    guess = first.value if first and (len(first.value) == 1 or first.value == turn.answer) else ""
    return (
        *(turn.answer.replace(SPACE, "_"), guess.replace(SPACE, "_")),
        *(first and first.confidence_percent, turn.misses, int(turn.found), round(turn.cost_bits, 4)),
    )
