"""Assignments, and grades on their way to the gradebook."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from lxml import html

from games.accounts.enrolling import merge_pupils
from games.accounts.models import Pupil, SchoolClass
from games.classroom.actions.classes import add_pupils, leave_class
from games.classroom.actions.homework import start_or_resume_task
from games.classroom.actions.pupils import remove_pupils
from games.lms.actions import sending
from games.lms.actions.grading import note_completion
from games.models import Arena, LmsAssignment, LmsGrade, Room
from tests.support.arena import private_text, store_run
from tests.support.course import assign, connect, deliver, frame_of, launch, send, vouched
from tests.support.live_site import wait_until
from tests.support.lms_platform import Platform
from tests.support.teacher import in_days
from tests.support.world import Visitor, store_play

pytestmark = pytest.mark.usefixtures("passages")
MINE = ("0", "student")


def finish(student, number):
    pupil = Pupil.objects.get(player=student.player_id)
    room = Room.objects.get(plan__school_class=pupil.school_class)
    store_play(start_or_resume_task(room, pupil.player, number).pk)


def run_job(later=False):
    if later:
        LmsGrade.objects.exclude(due_at=None).update(due_at=timezone.now())
    note_completion()
    for thread in sending.start_sending():
        thread.join()


def grades_page(teacher):
    return f"/classes/{SchoolClass.objects.get(teacher=teacher.player_id).pk}/grades/"


def test_a_homework_goes_to_the_platform_once_and_its_completion_follows(platform):
    teacher = assign(platform)
    [answer], [item], room = platform.answers, platform.items, Room.objects.get()
    assert (answer["iss"], answer["aud"]) == ("client-1", [platform.url])
    assert answer["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == {"opaque": 7}
    assert item["lineItem"]["scoreMaximum"] == 100 and item["submission"]["endDateTime"].startswith(
        in_days(3)[:13]
    )
    assert f"form-action {platform.url}/linked;" in teacher.returned["Content-Security-Policy"] + ";"
    assert Client().get(teacher.frame.get("data-return")).status_code == 400
    again = send(teacher, teacher.landed, kind="homework", plan="taster", deadline=in_days(3))
    assert again.wsgi_request.path == f"/h/{Room.objects.get().code}/"

    student, _ = launch(platform, "student", 0), launch(platform, "classmate", 0)
    assert student.landed.wsgi_request.path == f"/h/{room.code}/"
    for number, progress in ((1, "InProgress"), (2, "Completed")):
        finish(student, number), run_job(), run_job(later=True)
        assert platform.grades() == {MINE: (number, 2)} and len(platform.scores) == number
        assert platform.scores[-1]["activityProgress"] == progress
    assert "Sent 2/2" in teacher.page(grades_page(teacher))

    leave_class(Pupil.objects.get(player=student.player_id)), launch(platform, "student", 0), run_job()
    assert platform.grades() == {MINE: (2, 2)}


def test_with_no_frame_the_choice_goes_back_from_the_games_own_tab(platform):
    assign(platform)
    teacher, link = Visitor(), frame_of(platform, "teacher", "new")
    arriving = deliver(vouched(platform, teacher, {"href": link.get("data-here")}))
    choosing = teacher.http.get(arriving.url, follow=True)
    returned = send(teacher, choosing, kind="existing", work=platform.items[0]["custom"]["work"])
    platform.take_answer(dict(html.fromstring(returned.text).forms[0].fields))
    assert platform.items[0] == platform.items[1] and Room.objects.count() == 1


def test_an_arena_is_complete_with_a_final_run_even_from_a_merged_place(platform):
    school_class = SchoolClass.objects.get(teacher=launch(platform, "teacher").player_id)
    text = private_text(school_class.teacher)
    assign(platform, kind="arena", title="Predictors", language="en", corpus=text.pk)
    arena = Arena.objects.get()
    assert launch(platform, "student", 0).landed.wsgi_request.path == arena.get_absolute_url()
    launched, [carded] = Pupil.objects.get(), add_pupils(school_class, ["Card"])
    merge_pupils(launched, carded)
    store_run(arena, launched, is_final=False), run_job()
    assert not platform.scores
    store_run(arena, carded), run_job()
    assert platform.grades() == {MINE: (1, 1)}


def test_a_copied_link_opens_nothing_of_the_old_course_until_its_teacher_chooses(platform):
    assign(platform), launch(platform, "teacher", course="copy")
    assert "not ready" in launch(platform, "student", 0, course="copy").landed.text
    teacher = launch(platform, "teacher", 0, course="copy")
    assert (
        "Select a valid"
        in send(teacher, teacher.landed, kind="existing", work=platform.items[0]["custom"]["work"]).text
    )
    send(teacher, teacher.landed, kind="homework", plan="taster", deadline=in_days(3))
    landed = launch(platform, "student", 0, course="copy").landed
    assert landed.wsgi_request.path == f"/h/{Room.objects.latest('pk').code}/" and Room.objects.count() == 2


def test_a_grade_outlasts_any_outage_but_a_refused_one_waits_for_the_teacher(platform):
    teacher, student = assign(platform), launch(platform, "student", 0)
    finish(student, 1), platform.stop()
    pauses = []
    for _ in range(sending.MOST_REFUSALS + 1):
        run_job(later=True)
        pauses.append(round((LmsGrade.objects.get().due_at - timezone.now()) / timedelta(seconds=20)))
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 90, 90, 90, 90]
    page = grades_page(teacher)
    assert "could not be reached" in teacher.page(page)

    platform.start()
    platform.mood = "refusing"
    run_job()
    assert not platform.scores
    for _ in range(sending.MOST_REFUSALS + 1):
        run_job(later=True)
    assert len(platform.scores) == sending.MOST_REFUSALS and "refused it (HTTP 422)" in teacher.page(page)
    assert "1 grade has not reached" in teacher.page(page.removesuffix("grades/"))
    platform.mood = "well"
    teacher.http.post(page), run_job()
    assert platform.grades() == {MINE: (1, 2)} and "refused" not in teacher.page(page)


def test_a_request_that_timed_out_and_arrives_late_cannot_undo_a_newer_grade(platform, monkeypatch):
    _, student = assign(platform), launch(platform, "student", 0)
    finish(student, 1)
    platform.mood = "slow"
    with monkeypatch.context() as patch:
        patch.setattr("games.lms.calling.MOST_SECONDS", 0.5)
        wait_until(lambda: run_job(later=True) or platform.scores, "the score is held")
    assert LmsGrade.objects.get().problem == "slow"
    platform.mood = "well"
    finish(student, 2), run_job()
    held, newer = platform.scores[0], platform.scores[-1]
    assert held["timestamp"][:19] < newer["timestamp"][:19] and platform.grades() == {MINE: (2, 2)}


def test_a_slow_platform_holds_up_no_other_and_a_grade_that_changes_meanwhile_is_sent_next(
    platform, monkeypatch
):
    monkeypatch.setattr("games.lms.calling.MOST_SECONDS", 300)
    with Platform() as other:
        connect(other)
        other.users["teacher"] = ("Other Teacher", "Instructor")
        assign(platform), assign(other)
        here, there = launch(platform, "student", 0), launch(other, "student", 0)
        platform.mood = "slow"
        finish(here, 1), note_completion(), sending.start_sending()
        wait_until(lambda: platform.scores, "the score is held")
        finish(here, 2), finish(there, 1), note_completion(), sending.start_sending()
        wait_until(other.grades, "the other platform has its grade")
        assert len(platform.scores) == 1
        platform.release.set(), run_job()
    assert [each["scoreGiven"] for each in platform.scores] == [1, 2] and platform.grades() == {MINE: (2, 2)}


def test_a_grade_whose_sender_died_is_sent_later_unless_its_pupil_was_removed(platform):
    assign(platform)
    for user in ("student", "classmate"):
        finish(launch(platform, user, 0), 1)
    note_completion()
    while sending._claim_next(LmsAssignment.objects.get().course.platform):
        pass
    run_job()
    assert not platform.scores
    remove_pupils(SchoolClass.objects.get(), [Pupil.objects.get(label="Simulated Classmate").pk])
    run_job(later=True)
    assert platform.grades() == {MINE: (1, 2)}


def test_a_grade_goes_to_no_unlisted_address_and_survives_a_bad_answer(platform):
    _, student = assign(platform), launch(platform, "student", 0)
    finish(student, 1)
    answers = [
        (200, "A page"),
        (200, []),
        (200, {"access_token": "x" * 300_000}),
        (302, None),
        (401, {}),
        (503, {}),
    ]
    for platform.replies["/token"], problem in zip(
        answers, ["unreadable"] * 3 + ["refused", "locked", "faulty"], strict=True
    ):
        run_job(later=True)
        assert LmsGrade.objects.get().problem == problem
    platform.replies.clear()
    LmsAssignment.objects.update(line_item=f"http://127.0.0.1:{platform.port}/columns/0")
    run_job(later=True)
    assert LmsGrade.objects.get().problem == "unlisted" and not platform.scores
