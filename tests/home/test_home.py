import struct

from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player
from games.home.first_letter import worths
from games.home.tags.previews import PREVIEWS
from games.models import Attempt, Daily
from tests.support.teacher import Teacher, submit
from tests.support.world import make_passage, play_quickly, store_play


def size_of(picture):
    with open(finders.find(picture), "rb") as png:
        return struct.unpack(">II", png.read(24)[16:])


def test_a_visit_teaches_at_the_real_prices_and_stores_nothing(ada):
    make_passage("daily")
    with CaptureQueriesContext(connection) as queries:
        page = ada.page("/")
    assert "Try it" in page and "Next to beat: Morse" in page and worths()[:5] == [100, 70, 61, 55, 50]
    assert len(queries) <= 8 and not Player.objects.exists() and not Daily.objects.exists()


def test_a_player_is_not_taught_again_and_sees_their_rung_and_streak(ada):
    make_passage(), make_passage("daily")
    play_quickly(ada, miss_every=3)
    store_play(ada.start("/daily/play/"))
    page = ada.page("/")
    assert "Try it" not in page and "Next to beat: Morse" not in page and "rung-beaten" in page
    assert "<b>1 day</b>" in page and page.count('class="kept"') == 1


def test_a_pupil_sees_the_homework_that_is_left_before_play(ada, bob):
    for _ in range(7):
        make_passage("open")
    teacher = Teacher("Ms Moore")
    room = teacher.set_homework(teacher.prepare())
    submit(ada, "join-homework", room.code, name="Zoë")
    page = ada.page("/")
    assert page.index(room.code) < page.index('id="play"') and room.code not in bob.page("/")
    room.rounds.update(deadline=timezone.now())
    assert "No homework to do" in ada.page("/") and not Attempt.objects.exists()


def test_every_picture_is_the_size_that_is_claimed(ada):
    icons = ada.http.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        assert "{}x{}".format(*size_of(icon["src"].split("/", 3)[3])) == icon["sizes"]
    assert {size_of(f"pictures/{kind}.png") for kind in PREVIEWS} == {(1200, 630)}
