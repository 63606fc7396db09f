"""The exit question, from a pupil's device to the report and the workbook."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from games.accounts.enrolling import merge_pupils
from games.classroom.actions.deleting import erase_pupils
from games.classroom.queries.reports import room_report
from games.models import ExitAnswer, Seat
from games.people.personal_data import personal_data
from games.rooms.actions.moving_seats import keep_one_seat
from tests.support.lesson import Lesson
from tests.support.teacher import submit
from tests.support.world import Visitor

QUESTION = {"text": "Is <b> a bit?", "A": "=Yes", "B": "No", "D": "Perhaps", "right": "D", "why": "A secret."}


class Ending(Lesson):
    def __init__(self):
        super().__init__()
        submit(self.teacher, "write-question", self.plan.pk, **QUESTION)
        self.pupils = [self.admit() for _ in range(3)]
        self.address = f"/r/{self.room.code}/exit/"

    def show(self, scene):
        assert self.command("show", round=self.room.rounds.count(), scene=scene).status_code == 204

    def answer(self, pupil, choice):
        return pupil.http.post(self.address, {"choice": choice}).status_code

    def letters(self):
        return sorted(row.exit_letter or "-" for row in room_report(self.room).rows)

    def on_the_wall(self, part="scene"):
        return Visitor().http.get(f"/screen/{self.room.screen_key}/{part}/").text


@pytest.fixture
def lesson():
    ending = Ending()
    ending.show("exit")
    return ending


def test_answers_reach_the_report_and_the_right_one_is_kept_back_until_the_reveal(lesson):
    ann, bo, cy = lesson.pupils
    assert [lesson.answer(ann, choice) for choice in (1, 2, 2, 3, "x")] == [302, 302, 302, 400, 404]
    lesson.answer(bo, 0)
    assert "2 of 3" in lesson.on_the_wall("answered")
    for page in (ann.http.get(lesson.address).text, lesson.on_the_wall()):
        assert "Is &lt;b&gt; a bit?" in page and "A secret." not in page and ' right"' not in page

    lesson.show("exit-answer")
    assert "A secret." in lesson.on_the_wall() and "You got it" in ann.http.get(lesson.address).text
    assert "The right answer is C" in cy.http.get(lesson.address).text
    submit(lesson.teacher, "write-question", lesson.plan.pk, **QUESTION | {"text": "Another?", "right": "A"})
    lesson.show("exit")
    assert lesson.answer(bo, 2) == 400 and lesson.letters() == ["-", "A", "C"]

    report = f"/reports/{lesson.room.pk}/"
    assert "2 of 3 answered. 1 chose the right answer" in lesson.teacher.page(report)
    sheet = load_workbook(BytesIO(lesson.teacher.http.get(f"{report}workbook/").getvalue()))["Exit question"]
    assert {row[-4:] for row in sheet.iter_rows(min_row=2, values_only=True)} == {
        ("Is <b> a bit?", *answer) for answer in [("C", "Perhaps", 1), ("A", "=Yes", 0), (None, None, None)]
    }
    assert [
        each["answer"] for each in personal_data(Seat.objects.get(pk=bo.seat).player)["exit_answers"]
    ] == ["=Yes"]


def test_no_answer_is_taken_in_a_round_or_a_pause_or_after_the_end(lesson):
    ann = lesson.pupils[0]
    lesson.answer(ann, 0)
    lesson.start()
    assert lesson.answer(ann, 1) == 400
    lesson.command("pause", on="true")
    assert lesson.answer(ann, 1) == 400
    lesson.command("end-round", round=1), lesson.show("exit"), lesson.command("end")
    assert lesson.answer(ann, 1) == 400 and lesson.letters() == ["-", "-", "A"]


def test_an_answer_goes_with_its_seat(lesson):
    ann, bo, _ = lesson.pupils
    lesson.answer(ann, 0), lesson.answer(bo, 0)
    (tablet := Visitor()).http.post(lesson.code_for(ann))
    assert "Your answer is in" in tablet.http.get(lesson.address).text
    lesson.command("remove", seats=bo.seat)
    assert [lesson.answer(device, choice) for device, choice in ((tablet, 1), (ann, 2), (bo, 2))] == [
        302,
        404,
        404,
    ]
    assert lesson.letters() == ["-", "B"]


def test_a_merged_pupil_has_their_later_answer_and_an_erased_one_has_none(lesson):
    for choice, pupil in enumerate(lesson.pupils):
        lesson.answer(pupil, choice)
    first, second, third = lesson.room.seats.order_by("pk")
    merge_pupils(first.pupil, second.pupil)
    assert lesson.letters() == ["B", "C"]
    second.pupil_id = first.pupil_id
    keep_one_seat(first, second)
    lesson.start(lesson.pupils[2]), lesson.pupils[2].guess("e"), lesson.command("end")
    erase_pupils(lesson.plan.school_class, [third.pupil_id])
    assert list(ExitAnswer.objects.values_list("seat", "choice")) == [(first.pk, 1)]


def test_the_right_answer_must_be_one_that_is_given(lesson):
    refused = submit(lesson.teacher, "write-question", lesson.plan.pk, **QUESTION | {"right": "C"})
    assert refused.context["forms"]["question"].errors == {"right": ["That answer is empty."]}
