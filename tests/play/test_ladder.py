from dataclasses import replace

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import timezone

from corpora.machines.kinds import LetterNgram
from corpora.machines.registry import MACHINES, SYMBOL_MACHINES
from games.accounts.models import Player
from games.models import Attempt, Guess
from games.people.actions.merging import absorb_guest
from games.play.actions.fair_play import clear_held
from games.play.queries.ladder import climb_of, ladder_of
from games.rules.registry import MODES
from tests.support.world import Visitor, add_gpt2_play, make_passage, store_play

WELL = 6  # A miss at every so many letters.
NGRAMS = ["morse", "markov", "kneser-ney"]


@pytest.fixture
def passages():
    return [make_passage("open") for _ in range(6)]


def play(visitor, miss_every=WELL):
    return store_play(visitor.play(), miss_every)


def states(visitor, mode="letters"):
    return {rung.machine.key: rung.state for rung in ladder_of(visitor.player_id, MODES[mode]).rungs}


def test_each_win_brings_the_next_machine_and_the_top_keeps_the_strongest(passages):
    for passage in passages:
        add_gpt2_play(passage)
    ada = Visitor()
    assert ladder_of(None).next.key == "morse"
    for key, following in zip([*NGRAMS, "gpt2"], [*NGRAMS[1:], "gpt2", None], strict=True):
        climb = climb_of(play(ada))
        assert ada.heard[-1]["opponent_key"] == climb.machine.key == key
        assert (climb.outcome, climb.ladder.next) == ("won", MACHINES.get(following))
    at_the_top = play(ada)
    assert (at_the_top.round.opponent, climb_of(at_the_top)) == ("gpt2", None)


def test_a_loss_and_a_skip_while_ahead_move_nobody(passages):
    ada = Visitor()
    ada.play()
    Guess.objects.bulk_create(
        Guess(attempt_id=ada.attempt, seq=at + 1, position=at, kind="give_up", made_at=timezone.now())
        for at in range(60)
    )
    ada.resume()
    assert climb_of(Attempt.objects.get(pk=ada.attempt)).outcome == "lost"
    ada.play()
    ada.type_out(passages[0].text[:59])
    assert climb_of(Attempt.objects.get(pk=ada.attempt)) is None
    ada.http.post(f"/rounds/{ada.attempt}/skip/")
    assert climb_of(Attempt.objects.get(pk=ada.attempt)).outcome == "skipped"
    assert states(ada) == {"morse": "next", "markov": "ahead", "kneser-ney": "ahead"}


def test_show_me_alone_wins_no_rung_in_bets_though_it_outscores_morse():
    make_passage("open", "small mad old cold dull llamas could walk all uphill " * 3)
    ada = Visitor()
    ada.play(mode="bets")
    for _ in range(Attempt.objects.get().round.length):
        ada.guess(None)
    assert "To beat Morse, get at least one guess right." in ada.page(f"/rounds/{ada.attempt}/")
    assert states(ada, "bets")["morse"] == "next"


def test_a_held_win_counts_once_it_is_cleared():
    make_passage("ranked")
    ada = Visitor()
    flawless = play(ada, miss_every=0)
    assert (climb_of(flawless).outcome, states(ada)["morse"]) == ("held", "next")
    clear_held(Attempt.objects.all())
    assert (climb_of(Attempt.objects.get()).outcome, states(ada)["morse"]) == ("won", "beaten")


def test_a_model_has_a_rung_only_while_play_can_deal_a_passage_that_it_has_played(passages):
    ada = Visitor()
    for _ in NGRAMS:
        play(ada)
    ladder = ladder_of(ada.player_id)
    assert (ladder.next, ladder.away) == (None, (MACHINES["gpt2"], MACHINES["smollm2"]))
    assert play(ada).round.opponent == "kneser-ney"

    make_passage("ranked", merit=3)
    add_gpt2_play(make_passage("open"))
    assert ladder_of(ada.player_id).next is None
    add_gpt2_play(make_passage("ranked", difficulty=3))
    assert ladder_of(ada.player_id).next.key == "gpt2"
    assert play(ada).round.opponent == "gpt2"


def test_a_rung_that_has_not_played_the_passage_gives_way_to_the_next_and_waits(passages):
    for passage in passages:
        passage.machine_plays.filter(machine="markov").delete()
    ada = Visitor()
    assert [play(ada).round.opponent for _ in range(2)] == ["morse", "kneser-ney"]
    assert states(ada) == {"morse": "beaten", "markov": "next", "kneser-ney": "beaten"}


def test_each_mode_has_its_own_ladder_and_the_daily_has_none(passages):
    make_passage("daily")
    ada = Visitor()
    play(ada)
    assert states(ada, "words") == {"zipf": "next", "jelinek": "ahead"}
    assert states(ada, "bets")["morse"] == "next"
    daily = store_play(ada.start("/daily/play/"), WELL)
    assert (daily.round.opponent, climb_of(daily)) == ("kneser-ney", None)


def test_taking_a_challenge_in_an_open_round_gives_up_its_rung():
    make_passage("open")
    ada, bob = Visitor(), Visitor()
    challenge = play(ada)
    bob.play()
    bob.start(f"/c/{challenge.challenge_code}/")
    snapshot = bob.heard[-1]
    assert (snapshot["opponent_key"], snapshot["opponent_voice"], snapshot["ghosts"]) == (None, None, [])
    assert climb_of(store_play(bob.attempt, 0)) is None
    assert states(bob)["morse"] == "next"


def test_a_guests_rungs_join_the_accounts_and_are_in_the_download(passages):
    guest, account = Visitor(), Player.objects.create_user("Ada", "a long password")
    play(guest), play(guest)
    absorb_guest(guest.player_id, account.pk, bring_history=True)
    elsewhere = Visitor()
    elsewhere.http.force_login(account)
    assert states(elsewhere) == {"morse": "beaten", "markov": "beaten", "kneser-ney": "next"}
    data = elsewhere.http.get("/account/download/").json()
    assert data["machines_beaten"] == {"letters": ["morse", "markov"], "words": [], "bets": [], "betty": []}


def test_a_round_from_before_the_ladder_counts_against_every_machine_that_it_beat(passages):
    ada = Visitor()
    earlier = play(ada)
    Attempt.objects.update(rung=Attempt.Rung.EARLIER, cost_bits=earlier.game_par.machine_bits["morse"] - 0.1)
    assert states(ada) == {"morse": "beaten", "markov": "next", "kneser-ney": "ahead"}
    Attempt.objects.update(cost_bits=earlier.cost_bits)
    assert set(states(ada).values()) == {"beaten"}
    assert climb_of(Attempt.objects.get()) is None


def test_a_machine_added_later_is_next_even_for_someone_at_the_top(passages, monkeypatch):
    ada = Visitor()
    for _ in NGRAMS:
        play(ada)
    monkeypatch.setitem(SYMBOL_MACHINES, "five", replace(MACHINES["markov"], key="five"))
    assert ladder_of(ada.player_id).next.key == "five"


@pytest.mark.parametrize(
    "machine", [*MACHINES.values(), LetterNgram("bare", "Bare", "Bare counts.", order=2)], ids=str
)
def test_every_machine_has_a_face_a_voice_and_a_page_in_the_lab(machine):
    assert finders.find(machine.face_path)
    assert all(lines and max(map(len, lines)) <= 56 for lines in machine.voice)
    assert machine.explanation.startswith(machine.name)
    assert reverse(machine.lab_page).startswith("/lab/")
