"""A lesson's pages follow its teacher's language, and friends each keep their own."""

import pytest
from django.conf import settings
from django.utils import translation

from corpora.text.languages import LANGUAGES
from games.models import Room
from games.rooms.actions.rooms import create_room
from games.rooms.tags.practice import practice_word
from tests.support.lesson import Lesson
from tests.support.world import Visitor


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    translation.deactivate()


def lesson_in(language, rehearsal=False):
    with translation.override(language):
        return Lesson(rehearsal)


def language_of(visitor, address, browser="fr"):
    response = visitor.http.get(address, headers={"accept-language": browser})
    assert response.status_code == 200 and settings.LANGUAGE_COOKIE_NAME not in response.cookies
    language = response["Content-Language"]
    assert "<html" not in response.text or f'<html lang="{language}">' in response.text
    return language


def name_given(room, language):
    knock = {"type": "join", "room": room.code}
    return Visitor().post_live(f"/live/join/?language={language}", knock).json()[0]["name"]


def test_every_page_of_a_lesson_is_in_its_language_and_the_device_keeps_its_own():
    lesson = lesson_in("de")
    room, pupil, stranger = lesson.room, lesson.admit(), Visitor()
    lesson.command("show", round=0, scene="exit")
    screen = f"/screen/{room.screen_key}/"
    pages = {
        lesson.teacher: [f"/console/{room.pk}/", f"/console/{room.pk}/guide/"],
        pupil: [f"/r/{room.code}/", f"/r/{room.code}/exit/"],
        stranger: [
            *[f"/r/{room.code}/"] * 2,  # The second is the cached door.
            lesson.code_for(pupil),
            *(screen + part for part in ("", "joining/", "scene/", "answered/", "finale/")),
        ],
    }
    assert {language_of(visitor, each) for visitor, own in pages.items() for each in own} == {"de"}
    assert 'href="/language/' not in pupil.http.get(f"/r/{room.code}/").text
    assert language_of(pupil, "/join/") == "fr"


def test_the_switch_changes_only_the_teachers_own_lessons_that_are_still_on():
    lesson = lesson_in("de")
    pupil = lesson.admit()
    ended = create_room(kind=Room.Kind.LESSON, host=lesson.teacher.player, ended_at=lesson.room.created_at)
    before = pupil.watch(lesson.room)
    pupil.http.post("/language/", {"language": "es"})
    lesson.teacher.http.post("/language/", {"language": "xx"})
    assert pupil.watch(lesson.room)["page_language"] == "de"

    lesson.teacher.http.post("/language/", {"language": "ru"})
    after = pupil.watch(lesson.room)
    assert after["page_language"] == "ru" and after["version"] > before["version"]
    assert language_of(pupil, f"/r/{lesson.room.code}/") == "ru"
    assert Room.objects.get(pk=ended.pk).page_language == ended.page_language


def test_friends_each_get_the_door_and_a_name_in_their_own_language():
    room = create_room()
    assert [language_of(Visitor(), f"/r/{room.code}/", each) for each in ("ru", "es")] == ["ru", "es"]
    assert [name_given(room, each).isascii() for each in ("ru", "en")] == [False, True]


def test_pupils_are_named_in_the_lessons_language():
    rehearsal = lesson_in("ru", rehearsal=True)
    assert not any(seat.name.isascii() for seat in rehearsal.room.seats.all())
    assert not name_given(rehearsal.room, "en").isascii()


@pytest.mark.parametrize("code", dict(settings.LANGUAGES))
def test_the_practice_word_can_be_typed_on_its_keyboard(code):
    with translation.override(code):
        practice = practice_word()
    assert practice["language"] == code
    assert set(practice["word"]) <= set("".join(LANGUAGES[code].keyboard_rows))
