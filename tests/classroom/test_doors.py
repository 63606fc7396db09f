"""Who comes in, at a lesson's door, a homework's and a class's link."""

import re

import pytest
from django.conf import settings
from django.utils import translation

from games.accounts.models import Player, Pupil
from games.classroom.queries.reports import room_report
from games.models import Attempt
from tests.support.account_steps import PASSWORD, register
from tests.support.school import open_lesson, use_card
from tests.support.teacher import Teacher
from tests.support.world import Visitor, make_passage, store_play


class School:
    def __init__(self, teacher_name="Ms Moore"):
        for _ in range(2):
            make_passage("open")
        self.teacher = Teacher(teacher_name)
        self.school_class = self.teacher.school_class

    def lesson(self, visitor, name, **more):
        room = self.school_class.plans.filter(title="Entropy").values_list("rooms__code", flat=True)
        message = {"type": "join", "room": room.first() or open_lesson(self.school_class).code, "name": name}
        return visitor.post_live("/live/join/", message | more).text

    def homework(self, visitor, name, **more):
        self.work = getattr(self, "work", None) or self.teacher.set_homework(self.teacher.prepare())
        return visitor.http.post(f"/h/{self.work.code}/join/", {"name": name, **more}).text

    def link(self, visitor, name, **more):
        return visitor.http.post(f"/enrol/{self.school_class.join_code}/", {"name": name, **more}).text

    def labels(self):
        return dict(self.school_class.pupils.values_list("label", "player"))

    def card_for(self, label):
        player = Player.objects.create_user("Brave Otter")
        return Pupil.objects.create(
            school_class=self.school_class, player=player, label=label, card_code="BCDFGHJKMN"
        )


@pytest.fixture
def school():
    return School()


@pytest.fixture(params=["lesson", "homework", "link"])
def door(request):
    return request.param


@pytest.mark.parametrize("name", ["Shannon", "Dick Morse", "Maximiliane von Hohenberg-Ruiz"])
def test_a_private_label_may_be_any_real_name(school, door, ada, name):
    getattr(school, door)(ada, name)
    assert school.labels() == {name: ada.player_id}


@pytest.mark.parametrize(("name", "why"), [(" \u200b ", "Type your name"), ("x" * 81, "at most 80")])
def test_a_refused_name_makes_neither_a_pupil_nor_a_guest(school, door, ada, name, why):
    assert why in getattr(school, door)(ada, name)
    assert not school.labels() and Player.objects.count() == 1


def test_another_name_on_a_pupils_device_is_another_pupil(school, door, ada):
    school.link(ada, "Ann Lee")
    ann, old_tab = ada.player_id, Visitor()
    old_tab.http.cookies.load({name: each.value for name, each in ada.http.cookies.items()})

    getattr(school, door)(ada, "lee, ANN")
    assert school.labels() == {"Ann Lee": ann}

    getattr(school, door)(ada, "Bo")
    assert school.labels() == {"Ann Lee": ann, "Bo": ada.player_id} and ada.player_id != ann
    assert old_tab.ask({"type": "ping"})["code"] == "not_a_player"


def test_typing_a_listed_name_takes_nobodys_place(school, door, ada):
    listed = school.card_for("Ann Lee")
    getattr(school, door)(ada, "Ann Lee")
    assert ada.player_id != listed.player_id and school.school_class.pupils.count() == 2


@pytest.mark.parametrize("says_so", [True, False])
def test_a_pupil_of_another_class_stays_themselves_only_by_saying_so(school, door, ada, says_so):
    School("Mr Other").link(ada, "Ann Lee")
    ann = ada.player_id
    getattr(school, door)(ada, "Annie", same_player=says_so)
    assert (school.labels()["Annie"] == ann) is says_so


def test_a_refusal_keeps_the_name_and_whoever_was_signed_in(school, ada):
    school.homework(ada, "Ann")
    ann = ada.player_id
    school.teacher.http.post(f"/h/{school.work.code}/admit/")
    assert "closed to newcomers" in school.homework(ada, "Bo")
    assert ada.player_id == ann and list(school.labels()) == ["Ann"]


def test_a_pupil_who_signs_out_cannot_be_brought_back_by_the_next_person(school, ada):
    school.link(ada, "Ann")
    assert "can give them a card" in ada.page("/sign-out/")
    ada.http.post("/sign-out/")
    assert "No guest is waiting" in ada.page("/sign-in/guests/")
    ada.http.post("/sign-in/guests/", {"guest": school.labels()["Ann"]})
    assert "_auth_user_id" not in ada.http.session


def test_a_guest_who_made_way_comes_back_only_by_asking(school, ada):
    make_passage()
    ada.play()
    guest = ada.player_id
    use_card(school.card_for("Ann"), ada)
    ada.http.post("/sign-out/")
    assert "Played here before?" in ada.page("/") and "_auth_user_id" not in ada.http.session
    ada.http.post("/sign-in/guests/", {"guest": guest})
    assert ada.player_id == guest


def test_a_card_is_offered_once_at_an_address_without_its_code(school, ada):
    card = school.card_for("Ann").card_code
    offer = ada.http.get(f"/card/{card}/", follow=True)
    assert offer.redirect_chain == [("/card/", 302)] and "Use this card" in offer.text
    assert card not in ada.page("/card/") + re.sub(f"code(=|%3D){card}", "", ada.page(f"/card/?code={card}"))


@pytest.mark.parametrize("kind", ["card", "link", "account"])
def test_deleting_ones_data_leaves_the_teachers_record(school, ada, kind):
    if kind == "card":
        use_card(school.card_for("Ann"), ada)
        assert "not the code on your card" in ada.http.post("/account/delete/", {"card": "BBBBB"}).text
    elif kind == "account":
        register(ada, "Ada")
    school.homework(ada, "Ann")
    store_play(ada.start(f"/h/{school.work.code}/1/play/"))
    player = ada.player_id

    ada.http.post("/account/delete/", {"card": "bcdfg hjkmn", "password": PASSWORD})

    assert not Player.objects.filter(pk=player).exists() and Attempt.objects.get().position == 30
    assert [(row.person.name, row.finished) for row in room_report(school.work).rows] == [("Ann", 1)]
    assert Visitor().http.post("/card/BCDFGHJKMN/").status_code == 404


@pytest.mark.parametrize("way", ["/card/BCDFGHJKMN/", "/enrol/{link}/", "/h/{homework}/"])
def test_a_device_takes_its_classs_language_unless_one_was_chosen_on_it(way):
    school, tablet, own_phone = School(), Visitor(), Visitor()
    school.card_for("Ann")
    work = school.teacher.set_homework(school.teacher.prepare())
    school.teacher.http.post("/language/", {"language": "de"})
    own_phone.http.post("/language/", {"language": "ru"})
    way = way.format(link=school.school_class.join_code, homework=work.code)
    for device, language in ((tablet, "de"), (own_phone, "ru")):
        assert {device.http.get(page, follow=True)["Content-Language"] for page in (way, "/")} == {language}
    translation.deactivate()


def test_the_next_pupil_at_a_lessons_door_can_use_a_card_in_its_language():
    school, tablet = School(), Visitor()
    school.link(tablet, "Ann")
    with translation.override("de"):
        room = open_lesson(school.school_class)
    tablet.http.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
    offer = f"/card/?next=/r/{room.code}/"
    assert offer in tablet.http.get(f"/r/{room.code}/").text
    assert tablet.http.get(offer)["Content-Language"] == "de"
    translation.deactivate()
