"""Whatever a guest answers on signing in, their teacher keeps the work."""

import pytest

from games.classroom.queries.homework import homework_in, own_progress
from games.classroom.queries.reports import room_report
from games.models import Attempt, Guess
from tests.support.account_steps import PASSWORD, register, sign_in
from tests.support.teacher import Teacher, submit
from tests.support.world import Visitor, make_passage, store_play


@pytest.fixture
def teacher():
    for _ in range(2):
        make_passage("open")
    return Teacher("Ms Moore", PASSWORD)


def begin(pupil, room, number):
    submit(pupil, "join-homework", room.code, name="Ann Lee")
    return pupil.start(f"/h/{room.code}/{number}/play/")


def sign_in_and_answer(guest, name, answer):
    guest.http.post(sign_in(guest, name).url, {"history": answer})


def rounds_done(room):
    return [row.finished for row in room_report(room).rows]


@pytest.mark.parametrize("with_class", [True, False])
def test_of_two_goes_at_each_round_the_one_that_got_further_counts(teacher, ada, bob, with_class):
    room = teacher.set_homework(teacher.prepare(with_class=with_class))
    register(ada, "Ada")
    for number, (finisher, starter) in enumerate([(bob, ada), (ada, bob)], start=1):
        store_play(begin(finisher, room, number))
        begin(starter, room, number), starter.guess("a")
    guesses = Guess.objects.count()

    sign_in_and_answer(bob, "Ada", "bring")

    assert rounds_done(room) == [2]
    assert own_progress(homework_in(room), ada.player_id).is_complete
    assert Guess.objects.filter(attempt__player=ada.player_id).count() == guesses


@pytest.mark.parametrize("with_class", [True, False])
def test_work_left_behind_on_a_shared_device_stays_in_the_report(teacher, ada, bob, with_class):
    room = teacher.set_homework(teacher.prepare(with_class=with_class))
    register(ada, "Ada")
    store_play(begin(bob, room, 1))

    sign_in_and_answer(bob, "Ada", "leave")

    assert rounds_done(room) == [1] and room_report(room).people[0].name == "Ann Lee"
    assert not Attempt.objects.filter(player=ada.player_id).exists()


def test_a_seat_on_loan_keeps_its_own_pupils_work(teacher, ada, bob):
    room = teacher.set_homework(teacher.prepare())
    register(ada, "Ada")
    begin(ada, room, 1)
    store_play(begin(bob, room, 1))
    borrower = Visitor()
    borrower.open_room()
    for rows in (room.seats, Attempt.objects):
        rows.filter(player=bob.player_id).update(player=borrower.player_id)

    sign_in_and_answer(borrower, "Ada", "bring")

    assert sorted(rounds_done(room)) == [0, 1] and room.seats.get(attempts__position=30).player is None


def test_a_teacher_who_tried_their_own_link_as_a_guest_does_not_join_their_class(teacher, ada):
    ada.http.post(f"/enrol/{teacher.school_class.join_code}/")
    sign_in_and_answer(ada, "Ms Moore", "bring")
    assert ada.player_id == teacher.player.pk and not teacher.player.is_pupil
