import asyncio
import json
import re

import pytest
from bs4 import BeautifulSoup

from games.accounts.models import Player, Pupil, SchoolClass, SiteSettings
from games.classroom.actions.co_teachers import stop_teaching
from games.live import conversation
from games.live.database import in_thread
from games.live.feeds import feed_of
from games.models import Plan, Room
from tests.support.account_steps import PASSWORD, register
from tests.support.arena import arena_for, private_text
from tests.support.school import open_lesson, race, use_card
from tests.support.teacher import ROUND, Teacher, in_days, submit
from tests.support.world import Visitor, make_passage

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def owner():
    for _ in range(8):
        make_passage("open")
    return Teacher("Ms Moore", PASSWORD)


def link_from(sender, school_class):
    return re.search(r"/invitation/[^/]+/", submit(sender, "invite-teacher", school_class.pk).text)[0]


def colleague_of(owner, name="Mr Ode"):
    colleague = Teacher(name, PASSWORD)
    colleague.school_class = owner.school_class
    assert (
        colleague.http.post(link_from(owner, owner.school_class)).url == owner.school_class.get_absolute_url()
    )
    return colleague


def teachers_of(school_class):
    return SchoolClass.objects.get(pk=school_class.pk).teacher_ids


def test_a_co_teacher_opens_every_page_of_the_class_until_they_are_removed(owner):
    school_class, colleague = owner.school_class, colleague_of(owner)
    submit(owner, "make-cards", school_class.pk, table='[["Ann Lee"]]', column=0, row=0)
    race(open_lesson(school_class, ann := use_card(Pupil.objects.get())), ann)
    owner.set_homework(owner.prepare()), colleague.set_homework(colleague.prepare())
    arena_for(school_class)
    submit(colleague, "start-lesson", Plan.objects.latest("pk").pk)
    home, private = school_class.get_absolute_url(), re.compile(r"/(classes|plans|reports|console|arenas)/")
    waiting, seen = [home], {home}
    while waiting:
        page = colleague.http.get(path := waiting.pop(), follow=True)
        assert page.status_code == 200 == owner.http.get(path, follow=True).status_code, path
        if "html" in page["Content-Type"]:
            links = {
                link["href"].split("#")[0] for link in BeautifulSoup(page.text, "lxml").select("a[href]")
            }
            new = {link for link in links if private.match(link)} - seen
            seen |= new
            waiting += new
    assert {private.match(path)[1] for path in seen} == {"classes", "plans", "reports", "console", "arenas"}

    submit(owner, "remove-teacher", school_class.pk, teacher=colleague.player.pk)
    assert {colleague.http.get(path).status_code for path in seen if re.search(r"/\d+/", path)} == {404}
    assert {owner.http.get(path, follow=True).status_code for path in seen} == {200}
    assert not [each for each in Room.objects.self_paced() if "Ann Lee" in colleague.page(f"/h/{each.code}/")]


def test_a_link_works_once_for_a_teacher_and_makes_one_only_where_its_sender_could(owner):
    school_class, player = owner.school_class, Visitor()
    register(player, "Ada")
    stale, link = link_from(owner, school_class), link_from(owner, school_class)
    assert player.http.get(stale).status_code == 404
    assert "This link is for a teacher" in player.http.post(link).text
    assert Visitor().http.post(link, {"name": "Bo", "password": PASSWORD}).status_code == 200
    owner.http.post(link)
    assert teachers_of(school_class) == [owner.player.pk] and not Player.objects.filter(name="Bo")
    assert Teacher("Mr Ode").http.post(link).status_code == 302
    assert Teacher("Dr Late").http.post(link).status_code == 404

    SiteSettings.objects.create(teachers_may_sign_up=True)
    Pupil.objects.create(school_class=school_class, player=Player.objects.get(name="Ada"))
    player.http.post(link := link_from(owner, school_class))
    Visitor().http.post(link, {"name": "Bo", "password": PASSWORD})
    names = [Player.objects.get(pk=pk, is_teacher=True).name for pk in teachers_of(school_class)]
    assert names == ["Ms Moore", "Mr Ode", "Bo"]


def test_only_the_owner_removes_others_or_deletes_and_a_leavers_link_dies(owner):
    school_class, colleague = owner.school_class, colleague_of(owner)
    assert (
        "Only the class" in submit(colleague, "remove-teacher", school_class.pk, teacher=owner.player.pk).text
    )
    assert submit(colleague, "delete-class", school_class.pk).status_code == 404
    soon, later = in_days(20)[:10], in_days(40)[:10]
    assert "Only the class" in submit(colleague, "class-deletion-date", school_class.pk, delete_on=soon).text
    submit(owner, "class-deletion-date", school_class.pk, delete_on=soon)
    submit(colleague, "class-deletion-date", school_class.pk, delete_on=later)
    assert str(SchoolClass.objects.get(pk=school_class.pk).delete_on) == later

    kept = link_from(colleague, school_class)
    submit(colleague, "remove-teacher", school_class.pk, teacher=colleague.player.pk)
    assert colleague.http.post(kept).status_code == 404
    assert "only teacher" in submit(owner, "remove-teacher", school_class.pk, teacher=owner.player.pk).text


def test_a_shared_class_and_its_work_outlive_the_owners_account(owner):
    colleague = colleague_of(owner)
    homework = owner.set_homework(owner.prepare())
    owner.http.post("/account/delete/", {"password": PASSWORD})
    assert not Player.objects.filter(name="Ms Moore")
    assert teachers_of(owner.school_class) == [colleague.player.pk]
    assert Room.objects.get(pk=homework.pk).host == Plan.objects.get().teacher == colleague.player


def test_a_teachers_own_text_reaches_a_colleague_only_through_a_round(owner):
    colleague, plan = colleague_of(owner), owner.prepare("own")
    used, unused = (private_text(colleague.player, slug=slug) for slug in ("used", "unused"))
    submit(colleague, "add-stage", plan.pk, **ROUND, corpus=used.pk)
    page = BeautifulSoup(owner.page(f"/plans/{plan.pk}/"), "lxml")
    offered = {option["value"] for option in page.select("select[name=corpus] option")}
    assert str(used.pk) in offered and str(unused.pk) not in offered
    assert owner.set_homework(plan).rounds.last().passage.corpus == used


def test_a_co_teacher_who_tries_the_pupils_door_does_not_join_the_class(owner):
    colleague = colleague_of(owner)
    colleague.join(open_lesson(owner.school_class), "Mr Ode")
    submit(colleague, "join-homework", owner.set_homework(owner.prepare()).code, name="Mr Ode")
    submit(colleague, "join-class", owner.school_class.join_code, name="Mr Ode")
    assert not Pupil.objects.exists()


def test_an_open_console_stops_when_its_co_teacher_is_removed(owner, monkeypatch):
    monkeypatch.setattr(conversation, "SECONDS_BETWEEN_CHECKS", 0.01)
    colleague, room = colleague_of(owner), open_lesson(owner.school_class)

    async def watch():
        pushed = asyncio.Queue()
        console = conversation.Conversation(colleague.player.pk, None, pushed.put)
        [reply] = await console.answer(json.dumps({"type": "host", "lesson": room.pk}).encode())
        assert "seats" in json.loads(reply)
        await in_thread(stop_teaching, owner.school_class.pk, colleague.player.pk)
        while "not_found" not in await asyncio.wait_for(pushed.get(), 20):
            pass
        assert not feed_of(room.pk).watchers

    asyncio.run(watch())
