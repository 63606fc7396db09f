import pytest

from games.accounts.models import Player
from games.models import Attempt, Daily, Exposure, Guess, Rating, Round, Seat
from tests.support.account_steps import PASSWORD, finish, register, sign_in
from tests.support.world import TEXT, Visitor, make_passage


@pytest.mark.parametrize(("answer", "attempts"), [("bring", 2), ("leave", 1)])
def test_signing_in_asks_first_and_what_the_guest_saw_is_never_ranked(ada, bob, answer, attempts):
    make_passage()
    register(ada, "Ada")
    ada.play()
    bob.play()
    finish(bob)
    guest_id = bob.player_id
    question = sign_in(bob, "Ada").url
    assert "played 1 round" in bob.page(question)
    assert bob.player_id == guest_id and Rating.objects.exists()

    assert bob.http.post(question, {"history": answer}).url == "/me/"
    assert bob.http.post(question, {"history": "leave"}).url == "/me/"
    finish(ada)
    assert Player.objects.get().pk == bob.player_id == ada.player_id
    assert list(Attempt.objects.values_list("ranked", "sets_par")) == [(False, False)] * attempts
    assert not Rating.objects.exists()


def test_the_question_cannot_be_answered_without_the_password(ada, bob):
    register(ada, "Ada")
    bob.open_room()
    sign_in(bob, "Ada", "a guess")
    assert bob.http.post("/sign-in/history/", {"history": "bring"}).url == "/sign-in/"
    assert Player.objects.count() == 2


def test_the_accounts_own_daily_and_seat_stand_and_no_guess_is_lost(ada, bob):
    passage = make_passage("open")
    register(ada, "Ada")
    room, other_room = bob.open_room(), bob.open_room()
    ada.join(room)
    bob.command(room, "start")
    for visitor in (ada, bob):
        visitor.sit_down(room)
        visitor.guess(None)
    Attempt.objects.update(daily=Daily.objects.create(number=1, day="2026-01-01", passage=passage))
    bob.http.post(sign_in(bob, "Ada").url, {"history": "bring"})
    assert str(Attempt.objects.get(daily=1).pk) == ada.attempt
    assert Guess.objects.filter(attempt__player=ada.player_id).count() == 2
    assert room.seats.get(removed=False).name == "Ada" and other_room.seats.get().player_id == ada.player_id
    assert Player.objects.get().hosted_rooms.count() == 2
    assert bob.http.get(f"/rounds/{bob.attempt}/", follow=True).status_code == 200


def test_the_download_has_every_guess_and_no_passage_still_in_play(ada, bob):
    make_passage()
    for visitor in (bob, ada):
        visitor.play()
        visitor.guess(None)
    halfway = ada.http.get("/account/download/")
    assert not any(secret in halfway.text for secret in ("the tide", "The Boat"))
    finish(ada)
    (round_,) = ada.http.get("/account/download/").json()["rounds"]
    assert TEXT in round_["passage"]["text"]
    assert len(round_["guesses"]) == Guess.objects.filter(attempt=ada.attempt).count() == 60
    assert Visitor().http.get("/account/download/").status_code == 404


def test_a_deleted_host_leaves_nothing_behind_and_the_others_play_on(ada, bob):
    make_passage(), make_passage("open")
    register(ada, "Adelaide")
    ada.play()
    finish(ada)
    challenge = Attempt.objects.get()
    answer = bob.play()
    Attempt.objects.filter(pk=answer).update(challenger=challenge)
    room = ada.open_room()
    bob.join(room, "Bob")
    ada.command(room, "start")
    assert "not your password" in ada.http.post("/account/delete/", {"password": "a guess"}).text
    ada.http.post("/account/delete/", {"password": PASSWORD})

    assert [seat.name for seat in Seat.objects.all()] == ["Bob"]
    finish(bob)
    assert bob.http.get(f"/rounds/{answer}/").status_code == 200
    bob.command(room, "end"), bob.command(room, "start")
    assert room.rounds.count() == 2
    bob.http.post("/account/delete/")
    assert not any(model.objects.exists() for model in (Player, Round, Guess, Exposure, Rating, Seat))
