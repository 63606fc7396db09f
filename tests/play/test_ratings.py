"""Ratings follow par as it stands, whoever played first."""

from importlib import import_module
from itertools import combinations, product
from typing import NamedTuple

import pytest
from django.db import connection, transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.accounts.models import Player
from games.boards.queries.leaderboards import Board
from games.boards.queries.progress import progress_of
from games.classroom.actions.deleting import delete_player
from games.models import Attempt, Guess, MachineRating, Par, ParChange, Rating
from games.play.actions.closing import skip
from games.play.actions.fair_play import clear_held
from games.play.actions.pars import audit_pars
from games.play.actions.ratings import follow_par
from games.play.actions.starting import begin, create_round
from games.play.queries.periods import periods_of
from games.rules.registry import DEFAULT_MODE
from tests.support.world import TEXT, add_gpt2_play, forget_puzzles, make_passage, play_quickly

LENGTH = 60


class Go(NamedTuple):
    """A round with a miss before each of its first few letters, skipped if it stops short."""

    player: str
    passage: int
    misses: int
    stop: int = LENGTH


@pytest.fixture
def passages():
    return [make_passage(), make_passage(text=TEXT[4:]), make_passage(text=TEXT[10:])]


@pytest.fixture
def busy_site(monkeypatch):
    """Where other players' rows wait for the schedule."""
    monkeypatch.setattr("games.play.actions.ratings._MOST_ROUNDS_RERATED_AT_ONCE", 0)


def play(passages, goes):
    for go in goes:
        player, _ = Player.objects.get_or_create(name=go.player)
        passage = passages[go.passage]
        attempt = Attempt(round=create_round(passage, DEFAULT_MODE, LENGTH), player=player, ranked=True)
        begin(attempt.round, [attempt])
        moves = [
            (position, value)
            for position, answer in enumerate(passage.text[: go.stop])
            for value in "z" * (position < go.misses) + answer
        ]
        Guess.objects.bulk_create(
            Guess(
                attempt=attempt, seq=seq, position=position, kind="guess", value=value, made_at=timezone.now()
            )
            for seq, (position, value) in enumerate(moves, start=1)
        )
        Attempt.objects.filter(pk=attempt.pk).update(
            position=go.stop, symbols=go.stop, guess_count=len(moves)
        )
        skip(attempt)


def ratings(period="all"):
    return dict(Rating.objects.filter(period=period).values_list("player__name", "rating"))


def machine_ratings():
    return dict(MachineRating.objects.values_list("machine", "rating"))


def boards_after(passages, goes):
    """Every board's figures and each player's total score, with nothing left behind."""
    with transaction.atomic():
        play(passages, goes)
        follow_par()
        totals = {"Ann": 0, "Ben": 0, "Cat": 0}
        for name, score in Attempt.objects.filter(player__name__in=totals).values_list(
            "player__name", "score"
        ):
            totals[name] += score
        boards = [*map(ratings, periods_of(timezone.localdate())), machine_ratings()]
        assert set(Attempt.objects.filter(held=True).values_list("player__name", flat=True)) <= {"Copier"}
        transaction.set_rollback(True)
    forget_puzzles()
    return boards, totals


@st.composite
def seasons(draw):
    """Three play the same two passages, and finish the first. Others, one of them a copier, may play some."""
    misses, stops = st.integers(22, LENGTH), st.just(LENGTH) | st.integers(0, LENGTH)
    goes = [
        Go(name, passage, draw(misses), draw(stops) if passage else LENGTH)
        for name, passage in product(("Ann", "Ben", "Cat"), range(2))
    ]
    for name, passage in draw(st.sets(st.tuples(st.sampled_from(["Dev", "Eve"]), st.integers(0, 1)))):
        goes.append(Go(name, passage, draw(misses), draw(stops)))
    goes += [Go("Copier", 0, misses=0)] * draw(st.integers(0, 1))
    return draw(st.permutations(goes)), draw(st.permutations(goes))


@settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(orders=seasons())
def test_players_of_the_same_passages_stand_in_the_order_of_their_scores_whoever_went_first(passages, orders):
    (boards, totals), (boards_in_another_order, _) = (boards_after(passages, goes) for goes in orders)
    for board, other in zip(boards, boards_in_another_order, strict=True):
        assert board == pytest.approx(other, abs=2e-6) and "Copier" not in board
    for board, (one, another) in product(boards[:3], combinations(totals, 2)):
        lead_bits = LENGTH * (totals[another] - totals[one])
        assert board[one] - board[another] == pytest.approx(lead_bits / (2 * LENGTH + 300), abs=2e-6)


def test_on_a_small_site_everyone_moves_as_a_round_ends(passages):
    play(
        passages,
        [
            Go(name, passage, misses)
            for name, misses in [("A", 41), ("B", 26), ("C", 39)]
            for passage in range(3)
        ],
    )
    assert [row.name for row in Board(DEFAULT_MODE).players(None)] == ["B", "C", "A"]
    at_once = ratings(), machine_ratings()
    follow_par()
    assert (ratings(), machine_ratings()) == at_once


def test_on_a_busy_site_my_row_moves_at_once_and_the_rest_on_the_schedule(
    passages, busy_site, django_assert_num_queries
):
    play(passages, [Go("Ann", 0, 30)])
    alone = ratings()["Ann"]
    play(passages, [Go("Ben", 0, 30)])
    ben = ratings()["Ben"]
    assert ratings()["Ann"] == alone != ben
    follow_par()
    assert ratings() == {"Ann": ben, "Ben": ben} and not ParChange.objects.exists()
    with django_assert_num_queries(2):
        follow_par()


def test_skipping_the_last_letter_of_a_good_round_gains_nothing(passages):
    [finished, *_], _ = boards_after(passages, [Go("Ann", 1, 30), Go("Ann", 0, 18)])
    [skipped, *_], _ = boards_after(passages, [Go("Ann", 1, 30), Go("Ann", 0, 18, stop=LENGTH - 1)])
    assert skipped["Ann"] < finished["Ann"]


def test_par_takes_in_a_cleared_round_and_lets_go_of_a_deleted_player(passages):
    play(passages, [Go("Ann", 0, 30), Go("Copier", 0, 0)])
    follow_par()
    alone = ratings()["Ann"]
    clear_held(Attempt.objects.all())
    follow_par()
    assert ratings()["Ann"] < alone and Par.objects.get().players == 2
    delete_player(Player.objects.get(name="Copier").pk)
    audit_pars(), follow_par()
    assert ratings() == {"Ann": alone}


def test_a_machine_that_plays_late_is_rated_as_if_it_had_been_there(passages):
    play(passages, [Go("Ann", 0, 30), Go("Ben", 0, 40)])
    add_gpt2_play(passages[0])
    audit_pars(), follow_par()
    assert machine_ratings()["gpt2"] == machine_ratings()["kneser-ney"]
    audit_pars()
    assert not ParChange.objects.exists()


def test_me_and_the_board_give_one_figure_after_par_has_moved(ada, bob):
    make_passage()
    mine = play_quickly(ada)
    play_quickly(bob, miss_every=3)
    saved_bits = Par.objects.get().bits - sum(mine.costs)
    [stretch] = progress_of(ada.player_id, DEFAULT_MODE).learning
    assert LENGTH * (stretch.par - stretch.score) == pytest.approx(saved_bits)
    for path in ("/me/", "/leaderboard/"):
        assert f"{round(1500 + 1000 * saved_bits / 360):,}" in ada.page(path)


def test_ratings_stored_against_a_frozen_par_come_right_in_the_migration(passages):
    goes = [Go(name, passage, misses) for name, misses in [("A", 41), ("B", 26)] for passage in range(2)]
    play(passages, [*goes, Go("A", 2, 9, stop=20), Go("Copier", 0, 0), Go("Skipper", 0, 0, stop=0)])
    follow_par()
    periods = periods_of(timezone.localdate())
    right, right_for_machines = [ratings(period) for period in periods], machine_ratings()
    Par.objects.all().delete()
    Rating.objects.create(player=Player.objects.get(name="Skipper"), period="all", rounds=1)
    Rating.objects.update(rating=9, par_ids=[], paid_bits=0, rated_symbols=0)
    MachineRating.objects.update(rating=9)
    [rerating] = import_module("games.migrations.0011_rate_against_one_par").Migration.operations
    connection.cursor().execute("".join(rerating.sql))
    assert [ratings(period) for period in periods] == right
    follow_par()
    assert ([ratings(period) for period in periods], machine_ratings()) == (right, right_for_machines)
