import pytest

from games.accounts.models import Player
from games.boards.queries.leaderboards import Board
from games.models import Attempt, Guess, Rating
from games.play.actions.closing import close_if_finished
from games.play.queries.attempts import state_of
from games.play.queries.rounds import puzzle_of
from games.rules.letters import Letters
from games.rules.registry import DEFAULT_MODE, MODES_BY_VERSION
from games.scoring.costs import guess_costs
from tests.support.world import TEXT, Visitor, forget_puzzles, make_passage, play_quickly, store_play

FIRST, SECOND = guess_costs(27)[:2]


def test_looking_around_makes_no_guest(ada):
    make_passage()
    for path in ("/", "/play/", "/leaderboard/", "/about/", "/join/"):
        assert ada.http.get(path, follow=True).status_code == 200
    assert not Player.objects.exists()


def test_play_resumes_the_unfinished_round(ada):
    make_passage(), make_passage()
    first = ada.play()
    ada.type_out("and")
    assert (ada.play(), ada.position) == (first, 3)


def test_a_finished_round_is_scored_rated_and_on_the_board(ada):
    make_passage()
    ada.play()
    ada.type_out(TEXT[:60], miss_every=2)
    attempt = Attempt.objects.get()
    assert attempt.score == pytest.approx((FIRST + SECOND) / 2)
    assert attempt.histogram[:2] == [30, 30]
    assert attempt.par == pytest.approx(puzzle_of(attempt.round).prior_bits)
    assert Rating.objects.get(period="all").rating == pytest.approx(
        (sum(attempt.par) - sum(attempt.costs)) / 2 / 360, abs=1e-6
    )
    assert attempt.player.name in ada.page("/leaderboard/")
    assert f"{attempt.score:.2f}" in ada.page(attempt.get_absolute_url())


def test_a_round_is_judged_for_fair_play_by_the_par_that_it_found(ada, bob):
    make_passage()
    first, second = play_quickly(ada), play_quickly(bob, miss_every=1)
    assert second.par == pytest.approx([(a + b) / 2 for a, b in zip(first.par, first.costs, strict=True)])
    assert Attempt.objects.get(pk=first.pk).par == first.par


def test_someone_who_taps_through_does_not_move_par(ada, bob):
    make_passage()
    ada.play()
    for _ in range(60):
        ada.guess(None)
    second = play_quickly(bob)
    assert second.par == pytest.approx(puzzle_of(second.round).prior_bits)


def test_after_the_last_ranked_passage_play_goes_on_unranked(ada):
    make_passage(), make_passage("open"), make_passage("daily"), make_passage(hidden=True)
    play_quickly(ada)
    practice = play_quickly(ada)
    assert (practice.ranked, practice.round.passage.pool, Rating.objects.get(period="all").rounds) == (
        False,
        "open",
        1,
    )
    assert "seen every ranked passage" in ada.page(practice.get_absolute_url())


def test_with_no_passages_play_says_so(ada):
    assert "no passage on offer" in ada.http.post("/play/", follow=True).text


def test_a_crash_after_the_last_guess_is_made_good_on_resuming(ada, monkeypatch):
    make_passage()
    with monkeypatch.context() as patch:
        patch.setattr("games.live.live_attempt.close_if_finished", lambda _: False)
        ada.play(mode="words")
        for _ in range(12):
            ada.guess(None)
        assert Attempt.objects.get().closed_at is None
    assert ada.resume()["closed"]
    close_if_finished(ada.attempt)
    assert Rating.objects.get(period="all").rounds == 1


def test_an_attempt_is_its_players_alone(ada, bob):
    make_passage()
    attempt = play_quickly(ada)
    bob.play()
    for outsider in (bob, Visitor()):
        assert outsider.http.get(f"/rounds/{attempt.pk}/").status_code == 404
        assert outsider.panel(attempt.pk).status_code == 404
    own = ada.panel(attempt.pk)
    assert own.status_code == 200 and "no-store" in own.headers["cache-control"]
    assert bob.ask({"type": "resume", "attempt": str(attempt.pk)})["code"] == "not_found"
    assert ada.ask(bob.move("a"))["code"] == "not_found"
    assert Visitor().ask(bob.move("a"))["code"] == "not_a_player"
    assert not Guess.objects.filter(attempt=bob.attempt).exists()


def test_the_board_shares_places_and_keeps_my_row_in_view():
    players = [Player.objects.create_user(name) for name in ("One", "Two", "Three", "Four")]
    for player, rating in zip(players, (0.3, 0.3, 0.2, -0.1), strict=True):
        totals = {
            "rounds": 1,
            "symbols": 60,
            "moments": [60, 60, 90, 60, 200, 90],
            "histogram": [60] + [0] * 53,
        }
        Rating.objects.create(
            player=player, mode="letters", language="en", period="all", rating=rating, **totals
        )
    rows = Board(DEFAULT_MODE).players(players[3].pk, rows=2)
    assert [(row.place, row.name, row.is_mine) for row in rows] == [
        (1, "One", False),
        (1, "Two", False),
        (4, "Four", True),
    ]


def test_a_result_and_an_answer_to_it_keep_the_prices_of_its_version(ada, bob, monkeypatch):
    class DearLetters(Letters):
        key, name, summary = "letters", "Letters", ""

        def cost_bits(self, *ending):
            return 2 * super().cost_bits(*ending)

    make_passage(), make_passage()
    old = play_quickly(ada)
    monkeypatch.setitem(MODES_BY_VERSION, 2, {"letters": DearLetters()})
    monkeypatch.setattr("games.play.actions.starting.RULES_VERSION", 2)
    forget_puzzles()
    assert state_of(old).cost_bits == pytest.approx(sum(old.costs))
    assert store_play(bob.start(f"/c/{old.challenge_code}/")).score == old.score
    assert play_quickly(ada).score == pytest.approx(2 * old.score)


def test_a_skip_after_one_wrong_key_has_no_rung_no_score_on_me_and_is_no_player_of_the_site(ada):
    make_passage()
    attempt = ada.play()
    ada.guess("z")
    page = ada.http.post(f"/rounds/{attempt}/skip/", follow=True)
    assert "skipped this round at its first letter" in page.text
    assert not [entrant for entrant in page.context["result"].placed if entrant.is_you]
    assert ">skipped<" in ada.page("/me/")
    assert ada.http.get("/english/").context["site"].players == 0
