"""Each ready lesson, rehearsed to its end with nothing but Next."""

import pytest
from django.utils.html import escape

from games.classroom.actions.lessons import open_lesson
from games.classroom.queries.exit_questions import tally_in
from games.classroom.ready_plans import READY_LESSONS
from tests.classroom.test_scenes import button, ngrams  # noqa: F401
from tests.support.lesson import Lesson
from tests.support.world import Visitor, make_passage


@pytest.mark.usefixtures("ngrams")
@pytest.mark.parametrize("key", [key for key, ready in READY_LESSONS.items() if ready.audience])
def test_next_leads_through_every_scene_and_round_in_the_notes(key):
    for _ in range(8):
        make_passage("open")
    lesson, ready, walked = Lesson(), READY_LESSONS[key], []
    plan = lesson.teacher.prepare(key)
    lesson.room = room = open_lesson(plan, rehearsal=True)
    while (fields := button(lesson, "next"))["command"] != "end":
        assert len(walked) < 20 and lesson.command(fields["command"], **fields).status_code == 204
        if fields["command"] == "start":
            assert lesson.console["phase"] == "playing"
            walked.append(room.rounds.latest("number").format)
            lesson.command("end-round", round=room.rounds.count())
        elif fields["scene"]:
            assert Visitor().http.get(f"/screen/{room.screen_key}/scene/").status_code == 200
            walked.append(fields["scene"])

    planned = [part if isinstance(part, str) else part["format"] for part in ready.parts]
    assert [part for part in walked if part != "restore"] == [*planned, "exit-answer"]
    assert tally_in(room.pk).answered == 20
    assert set(plan.stages.values_list("difficulty", flat=True)) == {ready.reading_age}
    notes = lesson.teacher.page(f"/plans/{plan.pk}/notes/")
    asked = [slot.scene.ask for slot in ready.timetable if slot.scene][:-1]
    assert all(escape(line) in notes for line in (*ready.objectives, *asked, ready.question.why))
