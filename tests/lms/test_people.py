"""Whom a launch signs in, and what becomes of them."""

from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from games.accounts.models import Player, Pupil, SchoolClass
from games.classroom.actions.deleting import delete_class, erase_pupils
from games.classroom.actions.pupils import remove_pupils
from games.models import LmsIdentity, LmsLaunch
from games.people.actions.clearing import clear_away_abandoned
from tests.support.account_steps import PASSWORD, code_in, register, sign_in
from tests.support.course import launch, send
from tests.support.teacher import Teacher
from tests.support.world import Visitor, make_passage, play_quickly


def test_a_course_gets_one_class_with_its_instructors_and_students(platform):
    assert "teacher must open" in launch(platform, "student").landed.text and not Player.objects.exists()
    teacher, colleague = launch(platform, "teacher"), launch(platform, "colleague")
    student, again = launch(platform, "student"), launch(platform, "student")
    school_class, pupil = SchoolClass.objects.get(), Pupil.objects.get()
    assert (school_class.name, school_class.teacher_id) == ("Information Theory", teacher.player_id)
    assert school_class.co_teachers.get().pk == colleague.player_id
    assert (pupil.label, pupil.card_code) == ("Simulated Student", None)
    assert pupil.player_id == student.player_id == again.player_id
    assert again.landed.wsgi_request.path == f"/my-class/{school_class.pk}/"
    assert "Simulated Student" not in again.landed.text and not LmsLaunch.objects.exclude(message="").exclude(
        step="verified"
    )

    assert launch(platform, "teacher", course="a copy").player_id == teacher.player_id
    assert SchoolClass.objects.latest("pk").name == "Information Theory (2)"
    form = {"name": "Simulated Teacher", "code": code_in(teacher.landed), "new_password": PASSWORD}
    assert Visitor().http.post("/sign-in/recover/", form).status_code == 302
    Player.objects.update(is_teacher=False)
    assert "stopped your account" in launch(platform, "teacher").landed.text


def test_a_teacher_who_is_signed_in_keeps_the_account_only_by_its_password(platform):
    moore = Teacher("Ms Moore", PASSWORD)
    asked = launch(platform, "teacher", visitor=moore).landed
    assert "not your password" in send(moore, asked, account="keep", password="wrong").text
    assert not LmsIdentity.objects.exists()
    send(moore, asked, account="keep", password=PASSWORD)
    assert launch(platform, "teacher").player_id == moore.player.pk

    asked = launch(platform, "colleague", visitor=moore).landed
    send(moore, asked, account="new", name="Another")
    assert Player.objects.get(pk=moore.player_id).name == "Another"


def test_a_student_takes_the_device_over_and_takes_nothing_from_whoever_had_it(platform):
    make_passage()
    launch(platform, "teacher")
    device = Visitor()
    attempt = play_quickly(device)
    first = launch(platform, "student", visitor=device).player_id
    second = launch(platform, "classmate", visitor=device).player_id
    assert len({attempt.player_id, first, second}) == 3
    assert Player.objects.get(pk=attempt.player_id).attempts.get() == attempt
    device.http.post("/sign-out/")
    assert [each.pk for each in device.http.get("/sign-in/guests/").context["guests"]] == [attempt.player_id]


def test_no_e_mail_address_is_stored_even_as_a_name_or_an_id(platform):
    launch(platform, "teacher")
    platform.users["kim@school.example"] = ("Kim <kim@school.example>", "Learner")
    launch(platform, "kim@school.example"), launch(platform, "kim@school.example")
    assert Pupil.objects.get().label == "Kim"
    for model in (model for app in ("accounts", "games") for model in apps.get_app_config(app).get_models()):
        assert "school.example" not in str(list(model.objects.values()))


def test_a_full_class_a_removed_pupil_and_a_deleted_class(platform, monkeypatch):
    monkeypatch.setattr("games.classroom.actions.classes.MAX_PUPILS", 1)
    launch(platform, "teacher"), launch(platform, "student")
    school_class = SchoolClass.objects.get()
    assert "at most 1" in launch(platform, "classmate").landed.text and Player.objects.count() == 2
    assert launch(platform, "student").landed.status_code == 200

    remove_pupils(school_class, [Pupil.objects.get().pk])
    Player.objects.update(created_at=timezone.now() - timedelta(days=99))
    clear_away_abandoned()
    assert "taken you out" in launch(platform, "student").landed.text
    erase_pupils(school_class, [Pupil.with_removed.get().pk])
    assert LmsIdentity.objects.get().teaches and Player.objects.count() == 1

    launch(platform, "classmate")
    delete_class(school_class)
    assert LmsIdentity.objects.get().teaches and Player.objects.count() == 1
    assert "teacher must open" in launch(platform, "classmate").landed.text
    assert launch(platform, "teacher").landed.status_code == 200 and SchoolClass.objects.exists()


def test_an_identity_merges_is_exported_and_is_deleted_with_its_player(platform):
    launch(platform, "teacher")
    register(ada := Visitor(), "Ada"), Teacher("Ms Moore", PASSWORD)
    guest_id = launch(platform, "student").player_id

    assert "history" not in sign_in(launch(platform, "student"), "Ms Moore").url
    for answer, holder in (("leave", guest_id), ("bring", ada.player_id)):
        student = launch(platform, "student")
        student.http.post(sign_in(student, "Ada").url, {"history": answer})
        assert launch(platform, "student").player_id == holder == Pupil.objects.get().player_id
    assert "history" not in sign_in(launch(platform, "classmate"), "Ada").url

    [exported] = ada.http.get("/account/download/").json()["lms"]
    assert (exported["platform"], exported["user_id"]) == ("School", "student")
    Player.objects.filter(name="Ada").update(is_teacher=True)
    student = launch(platform, "student")
    assert student.player_id != ada.player_id
    student.http.post("/account/delete/")
    assert not LmsIdentity.objects.filter(subject="student").exists()
