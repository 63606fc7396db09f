from functools import partial

import pytest
from django.conf import settings
from django.utils import timezone

from corpora.models import Corpus, Passage
from games.accounts.models import Player, SchoolClass
from games.boards.actions import daily_for
from games.boards.queries.dailies import daily_board
from games.classroom.actions.deleting import delete_player
from games.models import Answer, Attempt, Par, Round
from games.play.actions.starting import create_round, deal_in
from games.rules.registry import DEFAULT_MODE
from tests.support.world import LEAD_IN, TEXT, Visitor, make_passage, play_quickly, store_play


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr("games.play.actions.solo.DEFAULT_ROUND_LENGTH", 12)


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
    assert "side-by-side" in ada.page(link)
    assert all(
        f"{answer.player.name}</bdi> answered" in ada.page(path)
        for path in (f"/rounds/{ada.attempt}/", "/", "/me/")
    )
    assert "</bdi> wins." in ada.page(f"/rounds/{ada.attempt}/?beside={answer.challenge_code}")


def test_a_challenge_names_its_language_and_what_follows_it_is_in_the_friends_own(ada, bob):
    make_passage()
    french = Corpus.objects.create(slug="contes", title="Contes", language="fr", is_public=True)
    Passage.objects.filter(pk=make_passage("open").pk).update(corpus=french)
    link = set_challenge(ada)
    ada.http.cookies[settings.LANGUAGE_COOKIE_NAME] = bob.http.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    assert "Texte en anglais" in bob.page(link)
    bob.start(link)
    bob.type_out(TEXT[:12])
    assert 'name="language" value="fr"' in bob.page(link)
    assert 'name="language" value="en"' in ada.page(link)
    assert '<option value="fr" selected>' in bob.page(bob.open_room().get_absolute_url())


def test_a_passage_met_in_a_challenge_is_never_ranked_afterwards(ada, bob):
    make_passage(), make_passage("open")
    bob.start(set_challenge(ada))
    assert not Attempt.objects.get(pk=bob.play()).ranked


def test_a_challenge_is_no_free_look_at_an_unfinished_ranked_round(ada, bob):
    make_passage()
    ranked = bob.play(mode="words")
    bob.guess("and")
    link = set_challenge(ada)
    assert "Finish my round first" in bob.page(link) and bob.start(link) == ranked
    assert "found" not in bob.page(link)
    bob.finish(TEXT)
    assert f'href="{link}"' in bob.page(f"/rounds/{ranked}/")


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
    monkeypatch.setattr("games.play.actions.solo.DEFAULT_ROUND_LENGTH", 60)
    bob.start(link)
    assert list(Round.objects.values_list("length", "guess_cap")) == [(12, 5)] * 2


def test_neither_a_challenge_nor_a_daily_starts_a_round_on_a_hidden_passage(ada, bob):
    make_passage(), make_passage("daily")
    ways_in = [set_challenge(ada), set_challenge(ada, "/daily/play/"), "/daily/play/", "/daily/1/play/"]
    Passage.objects.update(hidden=True)
    assert all("withdrawn" in bob.http.post(path, follow=True).text for path in ways_in)
    assert Round.objects.count() == 2


def leave_open(visitor, guess=None, **form):
    visitor.start(form.pop("path", "/play/"), **form)
    if guess:
        visitor.guess(guess)


def finish(visitor, **form):
    leave_open(visitor, **form)
    visitor.guess("z")
    visitor.finish(TEXT)


def skip(visitor, **form):
    leave_open(visitor, **form)
    visitor.http.post(f"/rounds/{visitor.attempt}/skip/")


def in_a_room(visitor, length=12, finished=True):
    room = visitor.open_room()
    visitor.join(room)
    round_ = create_round(Passage.objects.get(), DEFAULT_MODE, length, room=room)
    deal_in(round_, list(room.seats.all()))
    if finished:
        store_play(round_.attempts.get().pk, miss_every=3)


DAILY = "/daily/play/"
WINS, FRIENDLY = "You beat", "had met the passage before"
# Where the challenge was set, what the friend had done, and how it ends.
PASTS = {
    "dealt it": ("/play/", leave_open, WINS),
    "part way": ("/play/", partial(leave_open, guess="a"), WINS),
    "finished": ("/play/", finish, WINS),
    "skipped": ("/play/", skip, FRIENDLY),
    "dealt it in Words": ("/play/", partial(leave_open, mode="words"), WINS),
    "part way in Words": ("/play/", partial(leave_open, mode="words", guess="and"), FRIENDLY),
    "finished in Words": ("/play/", partial(finish, mode="words"), FRIENDLY),
    "finished in a room": ("/play/", in_a_room, WINS),
    "longer in a room": ("/play/", partial(in_a_room, length=30), FRIENDLY),
    "open in a room": ("/play/", partial(in_a_room, finished=False), FRIENDLY),
    "daily open": (DAILY, partial(leave_open, path=DAILY), WINS),
    "daily finished": (DAILY, partial(finish, path=DAILY), WINS),
    "daily skipped": (DAILY, partial(skip, path=DAILY), FRIENDLY),
}


@pytest.mark.parametrize(("path", "past", "ending"), PASTS.values(), ids=PASTS)
def test_a_challenge_ends_side_by_side_for_both_whatever_the_friend_played_before(
    ada, bob, path, past, ending
):
    make_passage("daily" if path == DAILY else "ranked")
    link = f"/c/{store_play(ada.start(path)).challenge_code}/"
    past(bob)
    for _ in range(2):
        bob.start(link)
        bob.finish(TEXT)
    names = [Player.objects.get(pk=visitor.player_id).name for visitor in (ada, bob)]
    for visitor, other in ((ada, names[1]), (bob, names[0])):
        assert f"<bdi>{other}</bdi>: " in visitor.page(link).split('class="side-by-side"')[1]
        assert other in visitor.page("/") and other in visitor.page("/me/")
    assert ending in bob.page(link).split("</h1>")[0] and Answer.objects.count() == 1


def test_a_ranked_round_that_takes_a_challenge_gains_the_ghost_and_stays_ranked(ada, bob):
    make_passage()
    link, ranked = set_challenge(ada), bob.play()
    assert bob.start(link) == ranked == bob.play()
    assert bob.resume()["opponent"] == Attempt.objects.get(pk=ada.attempt).player.name
    assert "They have not finished yet." in ada.page("/") and store_play(ranked).ranked


def test_one_daily_answers_several_challenges_and_each_answer_can_be_opened(ada, bob):
    make_passage("daily")
    cy = Visitor()
    links = [f"/c/{store_play(each.start(DAILY)).challenge_code}/" for each in (ada, bob, cy)]
    bob.start(links[0]), cy.start(links[0]), cy.start(links[1])
    first = Attempt.objects.get(pk=bob.attempt)
    assert f"<bdi>{first.player.name}</bdi>: " in ada.page(f"{links[0]}?beside={first.challenge_code}")
    assert "side-by-side" in bob.page(links[1]) and cy.page("/me/").count("’s challenge") == 2


def test_only_someone_who_took_a_challenge_can_be_put_beside_it(ada, bob):
    make_passage()
    link, other = set_challenge(ada), play_quickly(bob)
    bob.page(link)
    assert "side-by-side" not in ada.page(f"/rounds/{ada.attempt}/?beside={other.challenge_code}")


def test_a_perfect_answer_is_not_held_moves_no_par_and_leaves_the_dailys_board_alone(ada, bob, monkeypatch):
    monkeypatch.setattr("games.play.actions.solo.DEFAULT_ROUND_LENGTH", 60)
    make_passage("daily"), make_passage()
    play_quickly(bob), play_quickly(ada)
    daily = store_play(bob.start(DAILY))
    passage = make_passage()
    answer = store_play(bob.start(f"/c/{play_quickly(ada).challenge_code}/"), miss_every=0)
    Player.objects.update(registered_at=timezone.now())
    assert not answer.held and Par.objects.get(passage=passage).players == 1
    assert daily_board(daily_for(timezone.localdate()), daily)[0].place == 1


def enrol(*visitors):
    school_class = SchoolClass.objects.create(teacher=Player.objects.create_user("Teacher"), name="7B")
    for visitor in visitors:
        school_class.pupils.create(player_id=visitor.player_id)


def test_a_pupils_challenge_is_for_classmates_alone(ada, bob):
    make_passage()
    link, stranger = set_challenge(ada), Visitor()
    bob.play()
    enrol(ada, bob)
    name = Player.objects.get(pk=ada.player_id).name
    for refused in (stranger.http.get(link), stranger.http.post(link)):
        assert "for classmates" in refused.text and name not in refused.text
    store_play(bob.start(link))
    assert name in bob.page(link) and Answer.objects.count() == 1


def test_a_pupil_who_answers_a_stranger_is_not_named(ada, bob):
    make_passage()
    link = set_challenge(ada)
    bob.play()
    enrol(bob)
    assert "but not your name" in bob.page(link)
    name = store_play(bob.start(link)).player.name
    assert all("A friend" in page and name not in page for page in map(ada.page, (link, "/", "/me/")))


def test_a_deleted_players_link_says_what_happened(ada, bob):
    make_passage()
    link = set_challenge(ada)
    answer = store_play(bob.start(link))
    delete_player(ada.player_id)
    gone = bob.http.get(link)
    assert gone.status_code == 404 and "may have deleted" in gone.text and "browser" not in gone.text
    assert "bits a letter" in bob.page(answer.get_absolute_url())
