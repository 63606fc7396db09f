import pytest

from corpora.models import Passage
from games.models import Attempt, Round
from tests.games.world import LEAD_IN, TEXT, make_passage


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr("games.actions.solo.DEFAULT_ROUND_LENGTH", 12)


def link_of(visitor):
    return f"/c/{Attempt.objects.get(pk=visitor.attempt).challenge_code}/"


def set_challenge(visitor, path="/play/"):
    visitor.start(path)
    visitor.type_out(TEXT[:12], miss_every=2)
    return link_of(visitor)


def test_a_friend_plays_my_ghost_unranked_and_we_both_see_us_side_by_side(ada, bob):
    make_passage()
    link = set_challenge(ada)
    invitation = bob.page(link)
    assert not any(secret in invitation for secret in (LEAD_IN[:20], "found", "The Boat"))
    bob.start(link)
    assert bob.resume()["opponent"] == Attempt.objects.get(pk=ada.attempt).player.name
    assert bob.guess("a")["turn"]["opponent"]["misses"] == 1
    bob.type_out(TEXT[1:12], miss_every=4)
    answer = Attempt.objects.get(pk=bob.attempt)
    assert not answer.ranked and bob.start(link) == bob.attempt
    assert "You beat" in bob.page(link) and "side-by-side" in bob.page(link)
    assert answer.player.name in ada.page(link)
    assert "</bdi> wins." in ada.page(f"/rounds/{ada.attempt}/?beside={answer.challenge_code}")


def test_a_passage_met_in_a_challenge_is_never_ranked_afterwards(ada, bob):
    make_passage(), make_passage("open")
    bob.start(set_challenge(ada))
    assert not Attempt.objects.get(pk=bob.play()).ranked


def test_a_challenge_is_no_free_look_at_an_unfinished_ranked_round(ada, bob):
    make_passage()
    ranked = bob.play(mode="words")
    assert bob.start(set_challenge(ada)) == ranked
    assert "found" not in bob.page(link_of(ada))


def test_a_challenge_to_the_daily_is_the_friends_daily_attempt(ada, bob):
    make_passage("daily")
    answer = bob.start(set_challenge(ada, "/daily/play/"))
    assert bob.start("/daily/play/") == answer


def test_an_unfinished_round_is_no_challenge(ada, bob):
    make_passage()
    ada.play()
    assert bob.http.get(link_of(ada)).status_code == 404


def test_a_ghosts_rude_tries_are_not_passed_on(ada, bob):
    make_passage()
    ada.play(mode="words")
    ada.guess("shit")
    ada.finish(TEXT)
    bob.start(link_of(ada))
    assert [each["value"] for each in bob.guess("and")["turn"]["opponent"]["tries"]] == ["…", "and"]


def test_an_answer_has_the_challenges_length_and_cap(ada, bob, monkeypatch):
    make_passage()
    link = set_challenge(ada)
    Round.objects.update(guess_cap=5)
    monkeypatch.setattr("games.actions.solo.DEFAULT_ROUND_LENGTH", 60)
    bob.start(link)
    assert list(Round.objects.values_list("length", "guess_cap")) == [(12, 5)] * 2


def test_neither_a_challenge_nor_a_daily_starts_a_round_on_a_hidden_passage(ada, bob):
    make_passage(), make_passage("daily")
    ways_in = [set_challenge(ada), set_challenge(ada, "/daily/play/"), "/daily/play/", "/daily/1/play/"]
    Passage.objects.update(hidden=True)
    assert all("withdrawn" in bob.http.post(path, follow=True).text for path in ways_in)
    assert Round.objects.count() == 2
