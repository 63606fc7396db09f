"""Every guess and vote as CSV. Its only numbers are whole ones, which no locale misreads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from games.classroom.queries.report_tables import RoomReport, RoundReport
from games.models import Round, Vote
from games.play.queries.bulk_moves import coded_plays, decoded
from games.play.queries.rounds import game_of
from games.shared.downloads import CSV_LINE_END, as_text, csv_cells, csv_file

_Vote = tuple[int, str]  # A position and a symbol.
_SeatsMoves = tuple[int, Sequence[str | _Vote], NDArray[np.datetime64]]

COLUMNS = (
    *("plan", "room_id", "round", "format", "mode", "passage_id", "person_id", "name", "seat_id"),
    *("position", "try", "kind", "value", "confidence_percent", "answer", "right", "made_at"),
    *("student_id", "room_kind", "room_date", "model_written"),
)


def guesses_csv(rooms: Iterable[RoomReport]) -> Iterator[bytes]:
    return csv_file(COLUMNS, (run for room in rooms for each in room.rounds for run in _runs(room, each)))


def _runs(room: RoomReport, report: RoundReport) -> Iterator[str]:
    """The lines of each seat in turn."""
    round_ = report.round
    shared = _describer([question.answer for question in game_of(round_).questions])
    scripts = round_.attempts.filter(script__isnull=False).values_list("seat", "script")
    scripted = {seat: _describer(script["answers"]) for seat, script in scripts if script}
    passage_id = None if report.format.is_scripted else round_.passage_id
    model_written = passage_id and int(round_.passage.is_model_written)
    where = (as_text(room.title), room.room.pk, round_.number, round_.format, round_.mode, passage_id)
    decided = report.crowd.done if report.crowd else 0
    # The vote on a symbol still in play is left out, since its row would give the symbol away.
    votes = _votes(round_, round_.length if round_.closed_at else decided)
    for seat, moves, times in chain(_guesses(round_), votes):
        if person := room.person_in_seat.get(seat):
            first = csv_cells(*where, person.id, as_text(person.name), seat)
            last = csv_cells(as_text(person.student_id), room.room.kind, room.day.isoformat(), model_written)
            yield _lines(first, map(scripted.get(seat, shared), moves), times, last + CSV_LINE_END)


def _lines(first: str, moves: Iterable[tuple[int, str]], times: NDArray[np.datetime64], last: str) -> str:
    lines, previous, tries = [], None, 0
    for (position, cells), time in zip(moves, np.datetime_as_string(times, "ms").tolist(), strict=True):
        tries = tries + 1 if position == previous else 1
        previous = position
        lines.append(f'{first},{position},{tries},{cells},"{time}+00:00",{last}')
    return "".join(lines)


def _describer(answers: Sequence[str]) -> Callable[[str | _Vote], tuple[int, str]]:
    """Gives a move's position, and its cells from `kind` to `right`."""

    @cache
    def describe(move: str | _Vote) -> tuple[int, str]:
        if isinstance(move, str):
            position, (kind, value, confidence) = decoded(move)
            name = kind.value
        else:
            (position, value), name, confidence = move, "vote", None
        answer = answers[position]
        return position, csv_cells(name, as_text(value), confidence, as_text(answer), int(value == answer))

    return describe


def _guesses(round_: Round) -> Iterator[_SeatsMoves]:
    for play in coded_plays(round_.pk):
        yield play.seat_id, play.codes, play.made_at


def _votes(round_: Round, reached: int) -> Iterator[_SeatsMoves]:
    votes = Vote.objects.filter(round=round_, position__lt=reached).order_by("seat", "position")
    for seat, rows in groupby(votes.values_list("seat", "position", "value", "made_at"), itemgetter(0)):
        own = list(rows)
        times = np.array([made_at.replace(tzinfo=None) for *_, made_at in own], "datetime64[us]")
        yield seat, [(position, value) for _, position, value, _ in own], times
