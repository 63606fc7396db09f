"""Setting a sentence, playing it, and what becomes of it."""

import re

import pytest
from django.conf import settings

from corpora.machines.registry import MACHINES, NGRAMS
from corpora.models import Passage
from corpora.queries import awaiting_ngram, listed_corpora, requested_batch
from games.accounts.models import Player
from games.boards.queries.progress import progress_of
from games.models import Attempt, Guess, Par, Rating, Sentence
from games.people.actions.merging import absorb_guest, delete_own_data
from games.people.personal_data import history_of, personal_data
from games.play.queries.rounds import points_of
from games.rules.registry import DEFAULT_MODE
from games.sentences import actions
from tests.support.lesson import Lesson
from tests.support.world import LEAD_IN, TEXT, Visitor, make_passage, store_play

pytestmark = pytest.mark.usefixtures("ngrams")

SENTENCE = "My hat is full of bees."


def send(author, text=SENTENCE, **fields):
    return author.http.post("/sentences/", {"text": text, "language": "en"} | fields)


def played(link, miss_every=2, friend=None):
    friend = friend or Visitor()
    return friend, store_play(friend.start(link), miss_every)


def lanes(visitor, link):
    found = re.findall(r'lane-name"><bdi>(.*?)<.*?lane-points">(.*?)<', visitor.page(link), re.DOTALL)
    return [(name, int(points.replace(",", ""))) for name, points in found]


def name_of(visitor):
    return Player.objects.get(pk=visitor.player_id).name


def test_a_sentence_starts_in_the_pages_language():
    page = Visitor().http.get("/sentences/", headers={"Accept-Language": "ru"}).text
    assert '<option value="ru" selected>' in page


def test_an_author_sees_each_friend_and_machine_in_order_of_points():
    author = Visitor()
    link = send(author, opening="<b>Look</b> 🐝").url
    assert {name for name, _ in lanes(author, link)} == {"Kneser-Ney", "Markov", "Morse"}
    assert requested_batch(MACHINES["gpt2"]) == [Sentence.objects.get().passage]
    (poor, poorly), (best, _) = played(link), played(link, miss_every=0)
    waiting, quitter = Visitor(), Visitor()
    waiting.start(link)
    quitter.http.post(f"/rounds/{quitter.start(link)}/skip/")

    table = lanes(author, link)
    assert table[0] == (name_of(best), 2200) and (name_of(poor), points_of(poorly)) in table
    assert len(table) == 5 and lanes(best, link)[0] == ("You", 2200)
    page = author.page(link)
    assert "Still guessing: 1." in page and "Gave up: 1." in page and "&lt;b&gt;Look" in page
    assert "Finished by 2" in author.page("/sentences/")
    assert not lanes(waiting, link) and waiting.http.get(f"{link}standings/").status_code == 404
    assert best.start(link) == str(Attempt.objects.get(player=best.player_id).pk)
    assert "2,200" in best.page(f"/rounds/{best.attempt}/") and "skipped" in quitter.page("/me/")
    author.http.post(link)
    assert not Attempt.objects.filter(player=author.player_id)


def test_a_sentence_counts_for_nothing_and_is_dealt_to_nobody():
    ranked, link = make_passage(), send(Visitor()).url
    friend, attempt = played(link, miss_every=0)
    later = Visitor()
    later.start(link)
    assert not (Par.objects.exists() or Rating.objects.exists() or attempt.rung or attempt.held)
    assert not later.heard[-1]["ghosts"] and progress_of(friend.player_id, DEFAULT_MODE) is None
    assert Attempt.objects.get(pk=later.play()).round.passage == ranked
    assert friend.http.get(f"/c/{attempt.challenge_code}/").status_code == 404
    assert list(listed_corpora()) == [ranked.corpus] and not any(map(awaiting_ngram, NGRAMS))


@pytest.mark.parametrize(
    ("typed", "language", "guessed"),
    [
        ("“Don’t,” she said —\r\n\r\n  it's a café", "en", "dont she said its a cafe"),
        ("Мой кот спит на столе!", "ru", "мой кот спит на столе"),
        ("the cat " * 12 + "sits", "en", "the cat " * 12 + "sits"),
    ],
)
def test_a_sentence_is_played_whole_as_people_type_it(typed, language, guessed):
    friend = Visitor()
    friend.start(send(Visitor(), typed, language=language).url)
    friend.type_out(guessed)
    assert f"{100 * len(guessed):,}" in friend.page(f"/rounds/{friend.attempt}/")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "My hat has 12 bees"}, "Digits cannot be guessed"),
        ({"text": "My hat is full of 🐝"}, "“🐝” cannot be guessed"),
        ({"text": "Мой кот спит на столе"}, "not in the English alphabet"),
        ({"text": "Der Hund ist nicht in dem Haus"}, "looks like German"),
        ({"text": "Hi there"}, "at least 10"),
        ({"text": "ab " * 34}, "too long"),
        ({"opening": "a" * 161}, "at most 160"),
        ({"text": "My hat is full of shit"}, "would not do"),
        ({"text": "Mein Hut ist voll shit", "language": "de"}, "would not do"),
        ({"opening": "Oh sh1t"}, "would not do"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(fields, cause):
    page = send(Visitor(), **fields).text
    assert cause in page and fields.get("text", SENTENCE).strip() in page
    assert not (Player.objects.exists() or Passage.objects.exists())


def test_removing_does_not_lift_the_limit_and_new_guests_meet_the_sites(monkeypatch):
    monkeypatch.setattr(actions, "SENTENCES_AN_HOUR", 1)
    monkeypatch.setattr(actions, "SENTENCES_A_MINUTE", 2)
    author = Visitor()
    author.http.post(f"{send(author).url}remove/")
    assert "sentences an hour" in send(author).text
    assert send(Visitor()).status_code == 302
    assert "Try again in a minute" in send(Visitor()).text


@pytest.mark.parametrize(("pool", "path"), [("ranked", "/play/"), ("daily", "/daily/play/")])
def test_nothing_is_set_while_a_round_that_counts_is_open(pool, path):
    make_passage(pool)
    author = Visitor()
    attempt = author.start(path)
    assert "Back to your round" in author.page("/sentences/")
    assert "Finish your open round first" in send(author, TEXT[:30], opening=LEAD_IN).text
    assert not Sentence.objects.exists()
    store_play(attempt)
    assert send(author).status_code == 302


def test_a_pupils_sentence_is_for_their_class_and_strangers_never_see_their_name():
    lesson, stranger = Lesson(), Visitor()
    pupil, classmate = lesson.admit(), lesson.admit()
    link, strangers_link = send(pupil).url, send(stranger).url
    for response in (stranger.http.get(link), stranger.http.post(link), Visitor().http.post(link)):
        assert response.status_code == 403 and name_of(pupil) not in response.text
    played(link, 0, classmate), played(strangers_link, 0, classmate)
    assert lanes(pupil, link)[0][0] == name_of(classmate)
    assert lanes(stranger, strangers_link)[0][0] == "A friend"


def by_its_author(author, link):
    author.http.post(f"{link}remove/")


def by_the_operator(author, link):
    operator = Visitor().http
    operator.force_login(Player.objects.create_superuser("Root", None), settings.AUTHENTICATION_BACKENDS[1])
    assert SENTENCE in operator.get("/admin/games/sentence/?q=BEES").text
    operator.post(f"/admin/games/sentence/{Sentence.objects.get().pk}/delete/", {"post": "yes"})


def with_its_author(author, link):
    delete_own_data(Player.objects.get(pk=author.player_id))


@pytest.mark.parametrize("remove", [by_its_author, by_the_operator, with_its_author])
def test_a_removed_sentence_leaves_only_each_rounds_points(remove):
    author, playing = Visitor(), Visitor()
    link = send(author).url
    friend, attempt = played(link, miss_every=0)
    playing.start(link), playing.guess("m")
    assert friend.http.post(f"{link}remove/").status_code == 404

    remove(author, link)
    assert not (Passage.objects.exists() or Guess.objects.exists())
    assert friend.http.get(link).status_code == 404
    assert "2,200 points" in friend.page(attempt.get_absolute_url())
    assert playing.ask(playing.move("y"))["type"] == "error"
    assert "has been removed" in playing.page(f"/rounds/{playing.attempt}/")


def test_a_sentence_goes_with_its_author_to_an_account_that_had_played_it():
    guest = Visitor()
    link = send(guest).url
    account, _ = played(link, miss_every=0)
    assert history_of(guest.player_id)
    absorb_guest(guest.player_id, account.player_id, bring_history=True)
    assert "Your sentence" in account.page(link) and len(lanes(account, link)) == 3
    (exported,) = personal_data(Player.objects.get())["sentences_set"]
    assert exported["text"] == SENTENCE
