import csv
from datetime import datetime
from importlib import import_module
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from games.accounts.models import Pupil
from games.classroom.actions.classes import issue_card
from games.classroom.queries.reports import class_report
from games.models import Attempt, Guess, Plan, Room, Seat, Vote
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.voting import close_ballot
from tests.support.school import begin, open_lesson, paste, race, use_card
from tests.support.world import store_play

AWKWARD_NAMES = ["Zoë", "李", "Lee, Jr", "=1+1", "+44", "-Di", "@me", "\tTab", "'t Hart", "1.33", "<r>&</r>"]


def workbook(teacher, path):
    return load_workbook(BytesIO(teacher.http.get(path).content))


def records(sheet):
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def csv_rows(content):
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def test_numbers_are_numbers_and_names_are_intact_text(teacher, school_class):
    pupils = paste(teacher, school_class, "\n".join(f"Pupil {n}" for n in range(len(AWKWARD_NAMES))))
    for pupil, name in zip(pupils, AWKWARD_NAMES, strict=True):
        Pupil.objects.filter(pk=pupil.pk).update(label=name)
    room = open_lesson(school_class, *map(use_card, pupils))
    attempts = [store_play(attempt.pk) for attempt in begin(room).attempts.all()]
    Guess.objects.filter(seq=1).update(value="=A1")

    book = workbook(teacher, f"/reports/{room.pk}/workbook/")
    for sheet in (book["Pupils"], book["Results"]):
        assert {(cell.value, cell.data_type) for cell in sheet["A"][1:]} == {(n, "s") for n in AWKWARD_NAMES}
    result = records(book["Results"])[0]
    assert result["Bits a letter"] == pytest.approx(attempts[0].score)
    assert result["Completion"] == 1 and isinstance(result["Date"], datetime)

    guesses = csv_rows(teacher.http.get(f"/reports/{room.pk}/guesses/").getvalue())
    assert len(guesses) == Guess.objects.count()
    assert {row["name"].removeprefix("'") for row in guesses} == set(AWKWARD_NAMES)
    assert not any(cell.startswith(tuple("=+-@\t")) for row in guesses for cell in row.values())
    first_two = [(row["value"], row["try"], row["answer"], row["right"]) for row in guesses[:2]]
    assert first_two == [("'=A1", "1", "a", "0"), ("a", "2", "a", "1")]


def test_a_report_mid_lesson_leads_with_completion_and_counts_only_real_pupils(teacher, school_class, ada):
    ann, bo, cy, di = map(use_card, paste(teacher, school_class, "Ann\nBo\nCy\nDi\nEd")[:4])
    room = open_lesson(school_class, ann, bo, cy, di)
    room.seats.create(name="Robot", name_key="robot", is_simulated=True)
    attempts = begin(room, format="teams").attempts
    for attempt in attempts.exclude(player__in=[bo.player_id, cy.player_id]):
        store_play(attempt.pk)
    bo.sit_down(room)
    for symbol in "and":
        bo.guess(symbol)
    ada.open_room()
    room.seats.filter(player=ann.player_id).update(player=ada.player_id)
    room.seats.filter(player=di.player_id).update(removed=True)

    page = teacher.page(f"/reports/{room.pk}/")
    assert "1 of 4" in page and "too noisy to be a grade" in page and "Robot" not in page
    book = workbook(teacher, f"/reports/{room.pk}/workbook/")
    completion = {row["Name"]: row["Completion"] for row in records(book["Pupils"])}
    assert completion == {"Ann": 1, "Bo": 0.1, "Cy": 0, "Ed": 0}
    assert [row["Team"] for row in records(book["Results"])] == ["Ampersands", "Brackets"]
    guesses = csv_rows(teacher.http.get(f"/reports/{room.pk}/guesses/").getvalue())
    assert {row["name"] for row in guesses} == {"Ann", "Bo"}


def test_votes_are_reported_but_not_the_symbol_still_in_play(teacher, school_class, ada, bob):
    room = open_lesson(school_class, ada, bob)
    room.plan.school_class = None
    room.plan.save()
    room.seats.update(pupil=None)
    round_ = begin(room, format="vote")
    for seat, values in zip(Seat.objects.filter(is_crowd=False).order_by("pk"), ("axd", "a"), strict=True):
        for position, value in enumerate(values):
            Vote.objects.create(
                round=round_, seat=seat, position=position, value=value, made_at=timezone.now()
            )
    close_ballot(round_.pk, 0)
    close_ballot(round_.pk, 1)

    guesses = csv_rows(teacher.http.get(f"/reports/{room.pk}/guesses/").getvalue())
    votes = [(row["value"], row["right"]) for row in guesses if row["kind"] == "vote"]
    assert votes == [("a", "1"), ("x", "0"), ("a", "1")]
    assert {row["name"] for row in guesses if row["kind"] == "guess"} == {"The room"}

    close_room_round(room.pk, 1)
    results = records(workbook(teacher, f"/reports/{room.pk}/workbook/")["Results"])
    assert {(row["Votes"], row["Votes right"], row["Completion"]) for row in results} == {
        (2, 1, 1),
        (1, 1, 1),
    }
    assert "2 of 2" in teacher.page(f"/reports/{room.pk}/")


def test_a_class_downloads_its_whole_term_without_rehearsals(teacher, school_class):
    ann, bo = map(use_card, paste(teacher, school_class, "Ann\nBo"))
    race(open_lesson(school_class, ann, bo), ann, bo)
    race(open_lesson(school_class, ann), ann)
    real_guesses = Guess.objects.count()
    race(rehearsal := open_lesson(school_class, bo, kind="rehearsal"), bo)

    archive = ZipFile(BytesIO(teacher.http.get(f"/classes/{school_class.pk}/download/").getvalue()))

    pupils = records(load_workbook(BytesIO(archive.read("class.xlsx")))["Pupils"])
    assert [(row["Name"], row["Completion"], row["Points"]) for row in pupils] == [
        ("Ann", 1, 200),
        ("Bo", 0.5, 50),
    ]
    assert len(csv_rows(archive.read("guesses.csv"))) == real_guesses
    assert "75%" in teacher.page(f"/classes/{school_class.pk}/report/")
    assert teacher.http.get(f"/reports/{rehearsal.pk}/").status_code == 404


def test_a_hall_takes_no_more_queries_than_one_pupil(teacher, school_class):
    ann = use_card(paste(teacher, school_class, "Ann")[0])
    round_ = race(room := open_lesson(school_class, ann), ann)
    home, report = f"/classes/{school_class.pk}/", f"/reports/{room.pk}/"
    paths = [home, f"{home}report/", f"{home}download/", report, f"{report}workbook/", f"{report}guesses/"]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert all(teacher.http.get(path).status_code == 200 for path in paths)
        return len(made)

    for_one = queries()
    pupils = paste(teacher, school_class, "\n".join(f"Pupil {n}" for n in range(299)))[1:]
    seats = Seat.objects.bulk_create(
        Seat(room=room, pupil=each, name="x", name_key=each.pk) for each in pupils
    )
    played = {"first_sight": True, "day": timezone.localdate(), "guess_count": 1, "position": 30, "score": 2}
    Attempt.objects.bulk_create(Attempt(round=round_, seat=seat, **played) for seat in seats)

    assert queries() <= for_one
    assert "300 of 300" in teacher.page(report)


def test_the_workbooks_tell_a_days_rooms_apart_and_a_finished_curve_from_none(teacher, school_class):
    ann, _ = map(use_card, paste(teacher, school_class, "Ann\nBo"))
    lesson, again, homework = (open_lesson(school_class, ann) for _ in range(3))
    for room in (lesson, again, homework):
        race(room, ann)
    Room.objects.filter(pk=homework.pk).update(kind="homework")
    today = timezone.localdate()

    archive = ZipFile(BytesIO(teacher.http.get(f"/classes/{school_class.pk}/download/").getvalue()))
    book, guesses = load_workbook(BytesIO(archive.read("class.xlsx"))), csv_rows(archive.read("guesses.csv"))
    assert next(book["Pupils"].values)[-3:] == (
        f"Entropy, lesson, {today}",
        f"Entropy, lesson, {today} (2)",
        f"Entropy, homework, {today}",
    )
    assert {(int(row["room_id"]), row["room_kind"], row["room_date"]) for row in guesses} == {
        (row["Room in the CSV"], row["Kind"], str(today)) for row in records(book["Rounds"])
    }

    lesson.rounds.update(format="curve")
    pupils = records(workbook(teacher, f"/reports/{lesson.pk}/workbook/")["Pupils"])
    assert [row["Round 1 completion"] for row in pupils] == [1, None]


@pytest.mark.parametrize("has_class", [True, False])
def test_a_finished_lesson_counts_neither_its_teacher_nor_latecomers(
    teacher, school_class, ada, bob, has_class
):
    room = open_lesson(school_class)
    if not has_class:
        Plan.objects.update(school_class=None)
    ada.join(room, "Ada")
    teacher.join(room, "Miss")
    race(room, ada)

    bob.join(room, "Bob")
    paste(teacher, school_class, "Cy\nDi")

    assert "1 of 1" in teacher.page(f"/reports/{room.pk}/")
    if has_class:
        term = records(workbook(teacher, f"/classes/{school_class.pk}/workbook/")["Pupils"])
        assert [list(row.values())[-1] for row in term] == [1, *["not in class"] * 3]
        assert class_report(school_class).completion == 1


def test_pupils_stored_with_no_date_of_joining_get_one_from_their_cards_and_play(
    teacher, school_class, ada, bob
):
    bob.open_room()  # A guest long before he joins.
    ann, _ = paste(teacher, school_class, "Ann\nAbsent")
    room = open_lesson(school_class, player := use_card(ann), ada)
    race(room, player, ada)
    issue_card(school_class.pupils.get(player=ada.player_id))
    paste(teacher, school_class, "Later")
    bob.join(open_lesson(school_class), "Bob")
    Pupil.objects.update(joined_at=timezone.now())

    (backfill,) = import_module("games.accounts.migrations.0005_when_pupils_joined").Migration.operations
    with connection.cursor() as cursor:
        cursor.execute(backfill.sql)

    assert "2 of 3" in teacher.page(f"/reports/{room.pk}/")
