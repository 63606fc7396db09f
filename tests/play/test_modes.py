import pytest

from corpora.actions import report_model_state
from corpora.models import MachinePlay, ModelWorker
from games.models import Attempt, Rating
from games.rules.registry import MODES
from tests.support.world import TEXT, add_gpt2_play, make_passage


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_is_played_in_a_room_and_charges_those_who_stop(mode, ada, bob):
    make_passage("open")
    room = ada.open_room()
    bob.join(room)
    ada.command(room, "start", mode=mode, length=30)
    ada.sit_down(room), bob.sit_down(room)
    ada.finish(TEXT)
    bob.guess(None)
    ada.command(room, "end")
    assert [row["place"] for row in ada.watch(room)["standings"]] == [1, 2]
    for player in (ada, bob):
        assert "Points in this round" in player.panel(player.attempt).text


def test_each_mode_has_its_own_board_and_its_own_unfinished_round(ada):
    make_passage(), make_passage()
    letters = ada.play()
    assert ada.play(mode="words") != letters
    for _ in range(12):
        ada.guess(None)
    assert (Rating.objects.get(period="all").mode, Rating.objects.get(period="all").symbols) == (
        "words",
        len(" ".join(TEXT.split()[:12])) + 1,
    )
    assert "(you)" in ada.page("/leaderboard/?mode=words") and "(you)" not in ada.page("/leaderboard/")
    assert ada.http.post("/play/", {"mode": "chess"}).status_code == 404


def test_in_words_only_someone_who_tried_every_word_moves_par(ada, bob):
    make_passage()
    ada.play(mode="words"), bob.play(mode="words")
    for _ in range(12):
        ada.guess("zebra"), ada.guess(None), bob.guess(None)
    assert dict(Attempt.objects.values_list("player", "sets_par")) == {
        ada.player_id: True,
        bob.player_id: False,
    }


def test_a_round_prefers_a_passage_that_gpt2_has_played(ada):
    passages = [make_passage() for _ in range(6)]
    add_gpt2_play(passages[3])
    ada.play()
    assert (Attempt.objects.get().round.passage, ada.resume()["opponent"]) == (passages[3], "Morse")


def test_a_result_says_why_gpt2_is_missing_and_fills_in_when_it_has_played(ada):
    passage = make_passage()
    ada.play(mode="words")
    ada.finish(TEXT)
    result, progress = f"/rounds/{ada.attempt}/", f"/rounds/{ada.attempt}/model/"
    assert "switched off" in ada.page(result)
    report_model_state(ModelWorker.State.STARTING)
    assert ada.http.get(progress).json() == {
        "has_played": False,
        "is_coming": True,
        "message": "GPT-2 is starting.",
    }
    add_gpt2_play(passage)
    assert ada.http.get(progress).json()["has_played"]
    assert "<bdi>GPT-2</bdi>" in ada.page(result)
    assert ada.resume()["opponent"] == "Zipf"


def test_a_result_shows_what_each_machine_expected_at_any_position(ada):
    make_passage()
    ada.play(mode="words")
    assert ada.http.get(f"/rounds/{ada.attempt}/at/0/").status_code == 404
    ada.finish(TEXT)
    favourites = MachinePlay.objects.get(machine="jelinek").word_forecasts[3][2]
    page = ada.page(f"/rounds/{ada.attempt}/at/3/")
    assert "and found that <mark>the</mark>" in page and all(
        f">{word} <small>" in page for word in favourites
    )
    assert ada.http.get(f"/rounds/{ada.attempt}/at/12/").status_code == 404
