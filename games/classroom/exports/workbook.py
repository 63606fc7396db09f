"""Reports as XLSX."""

from collections.abc import Iterable, Sequence

from games.accounts.rosters import numbered
from games.classroom.queries.classes import ClassStanding
from games.classroom.queries.report_tables import ClassReport, Part, Person, RoomReport, RoundReport, Row
from games.models import Question
from games.rules.registry import MODES
from games.shared.workbooks import Cell, Column, Sheet, workbook

_NOTES = (
    "One round picks a winner, but it is too noisy to be a grade. Credit completion instead.",
    "Completion is the share of each round played, averaged over the rounds begun so far.",
    "A round's points are what the pupil saw, and more is better. They compare only within one round.",
    "A score is the same result in bits a letter, and lower is better.",
    "In a class's workbook, the Pupils sheet's Points are the class leaderboard's, earned by places.",
    "Once a round has ended, points and scores include a charge for the letters not reached.",
    "In the room against the machine, voting on half of the letters counts as finishing.",
    "In the curve and the codec each pupil has different questions, so there is completion and no score.",
    "An empty cell under a round, lesson or homework means that the pupil did not start.",
    "A pupil's completion counts only what the class did while they were in it.",
    "Names are the teacher's private labels. Do not show this workbook to the class.",
)


def _share(heading: str) -> Column:
    return Column(heading, 13, "0%")


def _bits(heading: str) -> Column:
    return Column(heading, 13, "0.00")


_WHO = (Column("Name", 26), Column("Nickname", 22), Column("Student ID", 14))
_TOTALS = (*_WHO, _share("Completion"), Column("Rounds finished"), Column("Rounds started"))
_WHEN = (
    *(Column("Plan", 28), Column("Kind"), Column("Date", 12, "yyyy-mm-dd")),
    *(Column("Room in the CSV"), Column("Round", 8)),
)


def room_workbook(report: RoomReport) -> bytes:
    columns = [_round_column(each) for each in report.rounds]
    scored = [at for at, each in enumerate(report.rounds) if each.format.ranks_players]
    columns += [Column(f"Round {report.rounds[at].round.number} points") for at in scored]
    rows = (
        [*_totals(row), *map(_headline, report.rounds, row.results)]
        + [_points(row.results[at]) for at in scored]
        for row in report.rows
    )
    return _workbook(Sheet("Pupils", [*_TOTALS, *columns], rows), [report])


def class_workbook(report: ClassReport, standings: Iterable[ClassStanding]) -> bytes:
    points = {f"p{standing.pupil_id}": standing.points for standing in standings}
    occasions = numbered(f"{each.title}, {each.room.kind}, {each.day}" for each in report.rooms)
    columns = [_share(heading) for heading in occasions]
    rows = (
        [*_totals(row.total), points.get(row.total.person.id)] + [_completion(each) for each in row.by_room]
        for row in report.rows
    )
    return _workbook(Sheet("Pupils", [*_TOTALS, Column("Points"), *columns], rows), report.rooms)


def _round_column(report: RoundReport) -> Column:
    name = f"Round {report.round.number}"
    if report.format.is_vote:
        return Column(f"{name} votes right")
    return _share(f"{name} completion") if report.format.is_scripted else _bits(f"{name} bits a letter")


def _who(person: Person) -> list[Cell]:
    return [person.name, person.nickname, person.student_id]


def _occasion(room: RoomReport) -> list[Cell]:
    return [room.title, room.room.kind, room.day, room.room.pk]


def _when(room: RoomReport, report: RoundReport) -> list[Cell]:
    return [*_occasion(room), report.round.number]


def _totals(row: Row) -> list[Cell]:
    return [*_who(row.person), row.completion if row.results else None, row.finished, row.started]


def _completion(row: Row | None) -> Cell:
    if row is None:
        return "not in class"
    return row.completion if row.started else None


def _points(result: Part | None) -> Cell:
    return result.points if result else None


def _headline(report: RoundReport, result: Part | None) -> Cell:
    """Empty only for someone who did not start."""
    if result is None:
        return None
    if report.format.is_vote:
        return result.votes_right
    if report.format.is_scripted:
        return result.completion
    return "started" if result.score is None else result.score


def _results(rooms: Sequence[RoomReport]) -> Sheet:
    columns = (
        *(*_WHO, Column("Id in the CSV"), *_WHEN, _share("Completion"), _bits("Bits a letter")),
        *(Column("Place"), Column("Guesses"), Column("Votes"), Column("Votes right"), Column("Team")),
        Column("Points"),
    )
    rows = (
        (
            *(*_who(row.person), row.person.id, *_when(room, each)),
            *(result.completion, result.score, result.place, result.guesses),
            *(result.done if each.format.is_vote else None, result.votes_right, result.team),
            result.points,
        )
        for room in rooms
        for row in room.rows
        for each, result in zip(room.rounds, row.results, strict=True)
        if result
    )
    return Sheet("Results", columns, rows)


def _rounds(rooms: Sequence[RoomReport]) -> Sheet:
    columns = (
        *(*_WHEN, Column("Format", 28), Column("Mode"), Column("From", 32), Column("State")),
        *(Column("Started"), Column("Finished"), _bits("Median or room's bits a letter")),
        Column("Median or room's points", 13),
    )
    rows = (
        (
            *(*_when(room, each), each.format.name, MODES[each.round.mode].name, each.source),
            *("ended" if each.round.closed_at else "in play", len(each.results), each.finishers, each.score),
            each.points,
        )
        for room in rooms
        for each in room.rounds
    )
    return Sheet("Rounds", columns, rows)


def _exit_answers(rooms: Sequence[RoomReport]) -> Sheet:
    columns = (
        *(*_WHO, Column("Id in the CSV"), *_WHEN[:-1], Column("Question", 50)),
        *(Column("Choice"), Column("Answer", 40), Column("Right")),
    )
    rows = (
        (
            *(*_who(row.person), row.person.id, *_occasion(room), room.exit.question.text),
            *_exit_answer(room.exit.question, row),
        )
        for room in rooms
        if room.exit
        for row in room.rows
    )
    return Sheet("Exit question", columns, rows)


def _exit_answer(question: Question, row: Row) -> list[Cell]:
    if row.exit_choice is None:
        return []
    return [row.exit_letter, question.choices[row.exit_choice], int(row.exit_choice == question.right)]


def _workbook(first: Sheet, rooms: Sequence[RoomReport]) -> bytes:
    exits = [_exit_answers(rooms)] if any(room.exit for room in rooms) else []
    return workbook([first, _results(rooms), _rounds(rooms), *exits], _NOTES)
