from datetime import date, timedelta

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player, SchoolClass
from games.boards.queries.leaderboards import Board, site_estimate
from games.boards.queries.progress import progress_of
from games.models import Attempt, MachineRating, Rating
from games.people.actions.merging import absorb_guest
from games.play.actions.fair_play import clear_held
from games.play.queries.periods import periods_of
from games.play.queries.rounds import puzzle_of
from games.rules.registry import DEFAULT_MODE
from games.scoring.costs import symbol_cost
from games.scoring.crowd import crowd_estimate
from tests.support.world import TEXT, Visitor, add_gpt2_play, make_passage, play_quickly, store_play


def test_an_empty_board_invites_play_and_shows_nobody(ada):
    page = ada.page("/leaderboard/")
    assert "First place is one round away" in page and "<tr" not in page


def test_a_round_counts_for_the_day_and_week_it_began(ada):
    make_passage(), make_passage()
    today = timezone.localdate()
    ada.play()
    Attempt.objects.update(day=today - timedelta(days=8))
    play_quickly(ada)
    assert "(you)" not in ada.page("/leaderboard/?span=week")
    play_quickly(ada)
    assert [Rating.objects.get(period=period).rounds for period in periods_of(today)] == [1, 1, 2]
    assert "60 letters · provisional" in ada.page("/leaderboard/?span=today")
    assert periods_of(date(2027, 1, 1))[1] == "2026-W53"


def test_machines_stand_on_the_board_without_a_place_and_count_a_passage_once(ada, bob):
    make_passage()
    play_quickly(ada), play_quickly(bob)
    rows = Board(DEFAULT_MODE).with_machines(None)
    assert [row.place for row in rows] == [1, 1, None, None, None]
    assert set(MachineRating.objects.values_list("symbols", "rated_symbols")) == {(60, 120)}


def test_ranked_play_prefers_a_passage_that_others_have_played(ada, bob):
    for _ in range(8):
        make_passage()
    assert play_quickly(ada).round.passage == play_quickly(bob).round.passage


def skip(visitor):
    visitor.http.post(f"/rounds/{visitor.attempt}/skip/")
    return Attempt.objects.get(pk=visitor.attempt)


def test_skipping_charges_the_rest_dearly_and_keeps_it_out_of_the_estimate(ada):
    make_passage(), make_passage()
    finished = play_quickly(ada)
    ada.play()
    ada.type_out("an")
    ada.guess("z")
    attempt, rating = skip(ada), Rating.objects.get(period="all")
    prices = [bits + 0.5 for bits in puzzle_of(attempt.round).prior_bits]
    assert attempt.costs[2:] == [symbol_cost(1, False, 27), *prices[3:]]
    assert (rating.symbols, attempt.sets_par) == (62, False)
    assert rating.rating == pytest.approx((finished.saved_bits + attempt.saved_bits) / 420, abs=1e-6)
    page = ada.page(attempt.get_absolute_url())
    assert "What you skipped cost" in page and "You beat" not in page


@pytest.mark.parametrize("path", ["/play/", "/daily/play/"])
def test_skipping_without_a_guess_earns_no_place_anywhere_and_is_listed_on_me(ada, bob, path):
    make_passage(), make_passage("daily")
    store_play(bob.start(path), miss_every=1)
    ada.start(path)
    page = ada.page(skip(ada).get_absolute_url())
    assert "You skipped this round without a guess." in page
    assert not any(claim in page for claim in ("You beat", "Better than", "</b> You</li>", ", rated "))
    assert all("(you)" not in ada.page(board) for board in ("/", "/leaderboard/", "/daily/"))
    assert ">skipped</td>" in ada.page("/me/")


def test_me_counts_rounds_brought_from_a_guest_unless_the_account_had_played_the_passage(ada, bob):
    make_passage()
    play_quickly(ada)
    make_passage()
    play_quickly(bob), play_quickly(bob)
    absorb_guest(bob.player_id, ada.player_id, bring_history=True)
    progress = progress_of(ada.player_id, DEFAULT_MODE)
    assert (progress.narrowing[-1].symbols, len(progress.learning)) == (120, 2)


def test_a_card_holder_is_not_called_a_guest_or_promised_a_place(ada):
    make_passage()
    attempt = play_quickly(ada)
    school_class = SchoolClass.objects.create(teacher=Player.objects.create_user("Teacher"), name="7B")
    school_class.pupils.create(player_id=ada.player_id, card_code="ABCDEFGHJK")
    for path in ("/", "/me/", "/leaderboard/", "/daily/", attempt.get_absolute_url()):
        page = ada.page(path)
        assert not any(words in page for words in ("a guest", "Create an account", "First place", "(you)"))


def test_knowing_a_passage_unranks_it_early_and_once_a_day(ada, bob):
    make_passage(), make_passage()

    def declare(visitor):
        return visitor.http.post(f"/rounds/{visitor.attempt}/known/", follow=True).text

    ada.play(), declare(ada), play_quickly(ada)
    assert not Rating.objects.exists()
    ada.play()
    assert "once a day" in declare(ada)
    bob.play()
    bob.type_out(TEXT[:11])
    assert "first 10 letters" in declare(bob)
    assert Attempt.objects.filter(ranked=True).count() == 2


def test_a_copied_round_is_held_off_boards_and_par_until_it_is_cleared(ada, bob):
    make_passage()
    copied = play_quickly(ada, miss_every=0)
    assert copied.held and not Rating.objects.exists() and site_estimate().symbols == 0
    assert "routine check" in ada.page(copied.get_absolute_url())
    assert play_quickly(bob).par == copied.par
    assert clear_held(Attempt.objects.all()) == 1
    assert Board(DEFAULT_MODE).own_row(ada.player_id).place == 1
    assert Attempt.objects.get(pk=copied.pk).suspicion == 0


def test_progress_pools_rounds_beside_gpt2_and_finds_where_the_bits_go(ada):
    for _ in range(3):
        add_gpt2_play(make_passage())
        play_quickly(ada)
    progress = progress_of(ada.player_id, DEFAULT_MODE)
    first, *_, last = (step.estimate.interval_high - step.estimate.upper for step in progress.narrowing)
    assert last < first and progress.models and len(progress.learning) == 3
    assert sum(row.share_percent for row in progress.spending) == pytest.approx(100, abs=2)
    assert {row.place for row in progress.spending} == {
        "Spaces",
        "First letters",
        "Second letters",
        "Later letters",
    }
    assert ada.page("/me/").count("Letters · ranked") == 3
    assert "180 letters · 1 player · 3 passages" in ada.page("/english/")
    assert "the right end of the thick bar" in ada.page("/english/")
    assert "This round" not in ada.page("/english/") + ada.page("/about/")


def test_many_players_on_one_text_are_not_counted_as_independent():
    chance = np.random.default_rng(1)
    words = [chance.multinomial(5, chance.dirichlet([2, 1, 1])) for _ in range(12)]
    cells = [[*word, *[0] * 57] for _ in range(30) for word in words]
    shared = crowd_estimate(DEFAULT_MODE.estimate, cells, np.repeat(range(30), 12), np.tile(range(12), 30))
    separate = crowd_estimate(DEFAULT_MODE.estimate, cells, range(360), range(360))
    assert shared.upper == separate.upper
    assert shared.interval_high - shared.upper > 1.5 * (separate.interval_high - separate.upper)


def test_boards_and_profiles_take_the_same_queries_however_many_have_played(ada):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in ("/", "/leaderboard/", "/daily/", "/english/", "/me/"):
                assert ada.http.get(path).status_code == 200
        return len(captured)

    make_passage()
    play_quickly(ada)
    few = queries()
    for _ in range(3):
        make_passage()
        play_quickly(ada), play_quickly(Visitor())
    assert queries() == few
