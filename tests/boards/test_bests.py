"""Ratings as people see them, and personal bests."""

from games.accounts.models import Player, SchoolClass
from games.boards.queries.bests import bests_of, is_best_yet
from games.models import Attempt, Rating
from games.play.actions.ratings import follow_par
from games.play.queries.rounds import points_of
from games.scoring.rating import shown
from tests.support.world import make_passage, play_quickly


def rating_of(visitor):
    return shown(Rating.objects.get(player=visitor.player_id, period="all").rating)


def test_a_round_keeps_what_it_did_to_the_rating_though_par_moves_on(ada, bob):
    make_passage(), make_passage()
    first = play_quickly(ada, miss_every=3)
    assert (first.rating_before, first.rating_after) == (1500, rating_of(ada))
    play_quickly(bob, miss_every=4)
    follow_par()
    moved = rating_of(ada)
    assert moved != first.rating_after == Attempt.objects.get(pk=first.pk).rating_after
    second = play_quickly(ada, miss_every=1)
    assert (second.rating_before, second.rating_after) == (moved, rating_of(ada))
    assert second.rating_after < moved


def test_the_board_is_this_weeks_and_shows_whole_ratings(ada):
    make_passage()
    play_quickly(ada)
    page = ada.page("/leaderboard/")
    assert "<h1>This week</h1>" in page and f"{rating_of(ada):,}" in page


def test_a_pupil_sees_their_own_rating_and_no_place(ada):
    make_passage()
    play_quickly(ada)
    school_class = SchoolClass.objects.create(teacher=Player.objects.create_user("Teacher"), name="7B")
    school_class.pupils.create(player_id=ada.player_id)
    page = ada.page("/me/")
    assert f"{rating_of(ada):,}" in page and "this week" not in page


def test_a_best_must_beat_an_earlier_round_and_be_finished_and_unheld(ada):
    for _ in range(5):
        make_passage()
    rounds = [play_quickly(ada, miss_every) for miss_every in (2, 3, 3, 1)]
    assert [is_best_yet(each) for each in rounds] == [False, True, False, False]
    ada.play()
    ada.type_out("an")
    ada.http.post(f"/rounds/{ada.attempt}/skip/")
    bests = [(best.title, best.figure, best.attempt.pk) for best in bests_of(ada.player_id)]
    assert bests == [
        ("Most points in Letters", points_of(rounds[1]), rounds[1].pk),
        ("First guesses in a row", 2, rounds[1].pk),
    ]
    assert f"{points_of(rounds[1]):,}</b> Most points in Letters" in ada.page("/me/")
    Attempt.objects.filter(pk__in=[rounds[1].pk, rounds[2].pk]).update(held=True)
    assert [best.attempt.pk for best in bests_of(ada.player_id)] == [rounds[0].pk]
