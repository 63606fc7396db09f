"""Every guess and vote as CSV. Its only numbers are whole ones, which no locale misreads."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from games.classroom.queries.report_tables import RoomReport, RoundReport
from games.models import Guess, Round, Vote
from games.play.queries.rounds import puzzle_of
from games.shared.downloads import write_csv

COLUMNS = (
    *("plan", "room_id", "round", "format", "mode", "passage_id", "person_id", "name", "seat_id"),
    *("position", "try", "kind", "value", "confidence_percent", "answer", "right", "made_at"),
    *("student_id", "room_kind", "room_date", "model_written"),
)
# A spreadsheet would run these as formulas. The apostrophe is among them so that the guard can be undone.
_GUARDED_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'")


def write_guesses(output: IO[bytes], rooms: Iterable[RoomReport]) -> None:
    write_csv(output, COLUMNS, (row for room in rooms for each in room.rounds for row in _rows(room, each)))


def _rows(room: RoomReport, report: RoundReport) -> Iterator[tuple[Any, ...]]:
    round_ = report.round
    answers = [question.answer for question in puzzle_of(round_).game.questions]
    scripts = round_.attempts.filter(script__isnull=False).values_list("seat", "script")
    scripted = {seat: script["answers"] for seat, script in scripts if script}
    passage_id = None if report.format.is_scripted else round_.passage_id
    model_written = passage_id and int(round_.passage.is_model_written)
    where = (_as_text(room.title), room.room.pk, round_.number, round_.format, round_.mode, passage_id)
    who = {seat: (person.id, _as_text(person.name), seat) for seat, person in room.person_in_seat.items()}
    after = {
        seat: (_as_text(person.student_id), room.room.kind, room.day.isoformat(), model_written)
        for seat, person in room.person_in_seat.items()
    }
    decided = report.crowd.done if report.crowd else 0
    # The vote on a symbol still in play is left out, since its row would give the symbol away.
    votes = _votes(round_, round_.length if round_.closed_at else decided)
    previous, tries = None, 0
    for moves in (_guesses(round_), votes):
        for seat, position, kind, value, confidence, made_at in moves:
            tries = tries + 1 if (seat, position) == previous else 1
            previous = seat, position
            if seat in who:
                answer = scripted.get(seat, answers)[position]
                move = (position, tries, kind, _as_text(value), confidence)
                verdict = (_as_text(answer), int(value == answer), made_at.isoformat(timespec="milliseconds"))
                yield (*where, *who[seat], *move, *verdict, *after[seat])


def _guesses(round_: Round) -> Iterable[tuple[Any, ...]]:
    guesses = Guess.objects.filter(attempt__round=round_).order_by("attempt__seat", "seq")
    return guesses.values_list("attempt__seat", "position", "kind", "value", "confidence_percent", "made_at")


def _votes(round_: Round, reached: int) -> Iterator[tuple[Any, ...]]:
    votes = Vote.objects.filter(round=round_, position__lt=reached).order_by("seat", "position")
    for seat, position, value, made_at in votes.values_list("seat", "position", "value", "made_at"):
        yield seat, position, "vote", value, None, made_at


def _as_text(typed: str) -> str:
    return f"'{typed}" if typed.startswith(_GUARDED_STARTS) else typed
