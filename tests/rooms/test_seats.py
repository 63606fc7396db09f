"""Removing pupils and moving seats lose nothing, and tell whoever it happens to."""

import pytest

from games.accounts.enrolling import merge_pupils
from games.accounts.models import Pupil
from games.classroom.actions.classes import issue_card
from games.classroom.actions.pupils import remove_pupils
from games.classroom.queries.reports import room_report
from games.models import Attempt, Guess, Seat
from tests.support.lesson import Lesson
from tests.support.school import open_lesson, paste, use_card
from tests.support.world import TEXT, Visitor


@pytest.fixture
def lesson():
    return Lesson()


def page_of(lesson, visitor):
    return visitor.page(lesson.room.get_absolute_url())


def test_a_removed_pupil_is_told_stays_in_the_class_and_carries_on_when_let_back(lesson):
    pupil, other = lesson.admit(), lesson.admit()
    lesson.start(pupil, other)
    pupil.type_out("and")
    lesson.command("remove", seats=pupil.seat)
    assert "has removed you" in page_of(lesson, pupil) and pupil.guess(" ")["code"] == "stopped"
    assert [seat["seat"] for seat in lesson.console["removed"]] == [pupil.seat]
    assert (lesson.projector["players"], Guess.objects.count(), Pupil.objects.count()) == (1, 3, 2)
    lesson.command("restore", seats=pupil.seat), lesson.command("restore", seats=pupil.seat)
    assert pupil.guess(" ")["right"] and pupil.watch(lesson.room)["you"]["place"] == 1


def test_removing_and_letting_back_change_nothing_in_a_finished_round(lesson):
    best, second, out = pupils = [lesson.admit() for _ in range(3)]
    lesson.start(*pupils, format="teams")
    best.type_out(TEXT[:12]), second.type_out(TEXT[:6], miss_every=2), out.type_out(TEXT[:11], miss_every=1)
    lesson.command("remove", seats=out.seat), lesson.command("end-round", round=1)

    def figures():
        room, debrief = second.watch(lesson.room), second.page(f"/screen/{lesson.room.screen_key}/debrief/")
        return room["you"]["place"], room["you"]["score"], room["teams"], debrief

    before = figures()
    lesson.command("remove", seats=best.seat), lesson.command("restore", seats=out.seat)
    assert figures() == before and before[0] == 2
    assert out.watch(lesson.room)["you"]["place"] is None
    assert Attempt.objects.get(pk=out.attempt).score > 0


def test_a_pupil_taken_out_of_the_class_is_turned_away_at_the_door(lesson):
    pupil = lesson.admit()
    remove_pupils(lesson.teacher.school_class, [Pupil.objects.get().pk])
    assert "out of this class" in pupil.join(lesson.room)["message"]


def test_someone_let_back_after_a_round_began_is_dealt_in(lesson):
    pupil, other = lesson.admit(), lesson.admit()
    lesson.command("remove", seats=pupil.seat)
    lesson.start(other, format="teams")
    lesson.command("restore", seats=pupil.seat)
    pupil.sit_down(lesson.room)
    assert pupil.guess("a")["right"] and pupil.watch(lesson.room)["you"]["team"]


def test_a_pupil_who_lends_their_phone_is_waited_for_and_gets_their_seat_back(lesson):
    flat, lender = lesson.admit(), lesson.admit()
    lesson.start(flat, lender)
    lender.type_out("and")
    lender.http.post(lesson.code_for(flat))
    lender.sit_down(lesson.room), lender.finish(TEXT)
    assert lesson.console["phase"] == "playing"
    assert [seat["seat"] for seat in lesson.console["seats"] if seat["empty"]] == [lender.seat]
    lender.http.post(lesson.code_for(lender))
    lender.sit_down(lesson.room)
    assert lender.position == 3 and lender.guess(" ")["right"]
    assert flat.join(lesson.room)["type"] == "seated" and flat.watch(lesson.room)["you"]["seat"] == flat.seat


def test_the_old_phone_is_told_and_takes_no_second_seat_and_the_new_one_is_in_the_class(lesson):
    old, new = lesson.admit(), Visitor()
    address = lesson.code_for(old)
    assert lesson.code_for(old) == address
    new.http.post(address)
    assert "moved to another device" in page_of(lesson, old)
    assert "moved to another device" in old.join(lesson.room)["message"] and Seat.objects.count() == 1
    assert Pupil.objects.get(player=new.player_id).merged_into.player_id == old.player_id
    assert new.watch(lesson.room)["you"]["in_class"]
    assert new.http.get(address).url == lesson.room.get_absolute_url()


def test_a_borrowed_device_gets_the_seat_and_not_the_place_in_the_class(lesson):
    old, borrowed = lesson.admit(), Visitor()
    borrowed.http.post(lesson.code_for(old), {"borrowed": ""})
    assert Pupil.objects.get().player_id == old.player_id
    assert not borrowed.watch(lesson.room)["you"]["in_class"]


def test_a_seated_pupil_finds_the_way_back_into_a_locked_room_with_a_new_code(lesson):
    pupil = lesson.admit()
    lesson.command("lock", on="true"), lesson.command("change-code")
    assert "Back to the room" in pupil.page("/join/")
    assert 'id="door"' not in pupil.page(f"/join/?code={lesson.room.code}")
    lesson.command("end")
    assert "Back to the room" not in pupil.page("/join/")


@pytest.mark.parametrize(("misses", "places"), [((0, 0), [1, 1]), ((0, 3, 3, 1), [1, 2, 2])])
def test_no_podium_splits_a_tie(lesson, misses, places):
    pupils = [lesson.admit() for _ in misses]
    lesson.start(*pupils)
    for pupil, miss_every in zip(pupils, misses, strict=True):
        pupil.type_out(TEXT[:12], miss_every)
    shown = lesson.projector["standings"]
    assert [row["place"] for row in shown] == places
    finale = Visitor().page(f"/screen/{lesson.room.screen_key}/finale/")
    assert finale.count("<bdi") == len(places) and all(row["name"] in finale for row in shown)


def test_the_console_follows_edits_to_the_plan(lesson):
    stage = lesson.plan.stages.create(number=1, mode="words")
    assert lesson.console["stages"] == [
        {"id": stage.pk, "name": "1. Race · Words", "number": 1, "format": "race", "mode": "words"}
    ]
    lesson.plan.stages.all().delete()
    assert lesson.console["stages"] == []
    assert "no longer in the plan" in lesson.command("start", stage=stage.pk).text


def test_pupils_who_swap_tablets_by_seat_code_each_keep_their_own_class_page(lesson):
    flos, eds = lesson.admit(), lesson.admit()
    flo, ed = Seat.objects.order_by("pk")
    assert f"This signs <bdi>{ed.name}</bdi> out" in eds.page(lesson.code_for(flos))
    eds.http.post(lesson.code_for(flos)), flos.http.post(lesson.code_for(eds))
    for tablet, own, other in ((eds, flo, ed), (flos, ed, flo)):
        assert Pupil.objects.get(player=tablet.player_id).main_id == own.pupil_id
        assert tablet.watch(lesson.room)["you"]["seat"] == own.pk
        for page in map(tablet.page, ("/my-class/", "/sign-out/", "/account/")):
            assert own.name in page and other.name not in page


def test_a_card_brings_its_seat_back_and_keeps_the_nickname_printed_on_it(lesson):
    old = lesson.admit()
    seat = Seat.objects.get()
    issue_card(seat.pupil)
    carded = use_card(pupil := Pupil.objects.get())
    Visitor().http.post(lesson.code_for(old))
    assert "moved to another device" in carded.join(lesson.room)["message"]

    assert use_card(pupil, carded).join(lesson.room)["name"] == seat.name and Seat.objects.count() == 1
    lesson.command("end")
    assert carded.join(open_lesson(pupil.school_class))["name"] == seat.name


def test_a_merged_pupil_has_one_seat_whichever_way_they_come_in(lesson):
    typed = lesson.admit()
    (card,) = paste(lesson.teacher, lesson.teacher.school_class, "Bo Marsh")[1:]
    merge_pupils(card, Pupil.objects.get(player=typed.player_id))
    carded = use_card(card)
    carded.join(lesson.room)
    assert Seat.objects.get().player_id == carded.player_id


def test_a_pupil_removed_on_the_console_is_out_of_the_report_until_let_back(lesson):
    pupil, other = lesson.admit(), lesson.admit()
    lesson.start(pupil, other)
    pupil.type_out("and")
    lesson.command("remove", seats=pupil.seat), lesson.command("end")
    assert len(room_report(lesson.room).rows) == 1
    lesson.command("restore", seats=pupil.seat)
    assert room_report(lesson.room).took_part == 1 and len(room_report(lesson.room).rows) == 2
