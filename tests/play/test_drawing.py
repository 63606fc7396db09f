"""What Play, the daily, rooms and plans draw, and what an original counts for."""

from datetime import date, timedelta

import pytest

from corpora.errors import Refusal
from corpora.machines.registry import MACHINES
from corpora.queries import stock_batch
from games.boards.actions import daily_for
from games.boards.queries.leaderboards import Board, site_estimate
from games.boards.queries.progress import progress_of
from games.models import Attempt, MachineRating, Rating
from games.play.actions.ratings import refresh_ratings
from games.rooms.queries.trials import fixed_sources, trial_sources
from games.rules.registry import DEFAULT_MODE
from tests.support.shelves import from_library, old, original, speech
from tests.support.teacher import ROUND, Teacher, submit
from tests.support.world import Visitor, make_passage, play_quickly, store_play


def by_play(count):
    player = Visitor()
    return [play_quickly(player).round.passage for _ in range(count)]


def by_the_daily(count):
    return [daily_for(date(2030, 1, 1) + timedelta(days=day)).passage for day in range(count)]


def by_a_room(count):
    host = Visitor()
    room = host.open_room()
    for _ in range(count):
        host.command(room, "start")
        host.command(room, "end")
    return [each.passage for each in room.rounds.order_by("number")]


def by_a_plan(count):
    teacher = Teacher("Ms Moore")
    plan = teacher.prepare("own")
    for _ in range(count - 1):
        submit(teacher, "add-stage", plan.pk, **ROUND)
    return [stage.passage for stage in plan.stages.all()]


every_draw = pytest.mark.parametrize(
    ("draw", "pool"), [(by_play, "ranked"), (by_the_daily, "daily"), (by_a_room, "open"), (by_a_plan, "open")]
)


@every_draw
def test_the_library_comes_first_and_its_best_before_the_rest(draw, pool):
    classic = old(pool, merit=100)
    spare, fair, best = original(pool, merit=100), from_library(pool), from_library(pool, merit=80)
    assert draw(3) == ([spare, classic, best] if draw is by_a_plan else [best, fair, spare])


@every_draw
def test_without_it_originals_and_the_plainest_old_passages_take_turns(draw, pool):
    speech(pool, merit=100), old(pool, difficulty=3, merit=100)
    orphan = old(pool, stands_alone=False, merit=0)
    dull, plain = old(pool), old(pool, merit=100)
    originals = [original(pool, merit=merit) for merit in (100, 90, 80)]
    assert draw(6) == [originals[0], plain, *originals[1:], dull, orphan]


def test_speeches_and_hard_old_books_are_drawn_only_when_asked_for(ada):
    for pool in ("ranked", "daily"):
        speech(pool), old(pool, difficulty=3)
    spoken, hard = speech(), old(difficulty=3)
    assert "no passage on offer" in ada.http.post("/play/", follow=True).text
    with pytest.raises(Refusal):
        by_the_daily(1)
    assert by_a_room(1) == trial_sources(5) == stock_batch(MACHINES["gpt2"]) == []
    for shelf, passage in (("speeches", spoken), ("classics", hard)):
        attempt = Attempt.objects.get(pk=ada.start(f"/texts/shelves/{shelf}/en/play/"))
        assert (attempt.round.passage, attempt.ranked) == (passage, False)


def test_a_par_on_an_old_passage_does_not_put_it_before_the_library_but_one_on_the_library_leads(ada, bob):
    played_before = old("ranked")
    assert play_quickly(ada, miss_every=3).sets_par
    for _ in range(6):
        from_library("ranked")
    first = play_quickly(bob, miss_every=3).round.passage
    assert first != played_before
    assert by_play(1) == [first]


def test_what_the_operator_ranks_stands_with_the_library():
    original("ranked")
    ranked = make_passage("ranked")
    assert by_play(1) == [ranked]


def test_the_model_plays_ahead_on_what_will_be_drawn():
    old(), original()
    best = from_library()
    assert stock_batch(MACHINES["gpt2"]) == [best]


def test_an_original_is_rated_and_enters_no_estimate(ada):
    original("ranked"), original("ranked")
    old("ranked", merit=100)
    play_quickly(ada)
    board = Board(DEFAULT_MODE)
    rows = board.with_machines(ada.player_id)
    assert {(row.symbols, row.estimate) for row in rows} == {(60, None)}
    assert board.own_row(ada.player_id).place == 1
    assert site_estimate().estimate is None
    assert "after a round on one that a person wrote" in ada.page("/me/")
    assert "on a passage that a person wrote" in ada.page("/english/")
    assert "60 letters" in ada.page("/leaderboard/")

    by_a_person = play_quickly(ada, miss_every=3)
    machines = list(MachineRating.objects.order_by("pk").values_list("histogram", "moments"))
    play_quickly(ada, miss_every=4)
    refresh_ratings(ada.player_id)
    rating = Rating.objects.get(period="all")
    assert (rating.rounds, rating.symbols, rating.histogram) == (3, 180, by_a_person.histogram)
    assert list(MachineRating.objects.order_by("pk").values_list("histogram", "moments")) == machines
    assert {sum(histogram) for histogram, _ in machines} == {60}
    assert (site_estimate().symbols, site_estimate().passages) == (60, 1)
    progress = progress_of(ada.player_id, DEFAULT_MODE)
    assert ([each.symbols for each in progress.narrowing], len(progress.learning)) == ([60], 3)
    assert "leaves out 2 rounds" in ada.page("/me/")


def test_shannons_curve_has_no_originals():
    original(lead_in="A model wrote this opening, and it is quite long enough to give a trial " * 2)
    assert trial_sources(5) == fixed_sources() == []
    old()
    assert len(trial_sources(5)) == len(fixed_sources()) == 1


def test_a_shelf_tapped_twice_is_one_round_and_its_result_offers_another(ada):
    from_library(), from_library()
    path = "/texts/shelves/stories/en/play/"
    assert path in ada.page("/texts/")
    first = ada.start(path)
    assert ada.start(path) == first
    store_play(first)
    assert path in ada.page(f"/rounds/{first}/")
    assert "“Fables” has no passage free" in ada.http.post("/texts/shelves/fables/en/play/", follow=True).text
    for unknown in ("stories/xx", "poems/en"):
        assert ada.http.post(f"/texts/shelves/{unknown}/play/").status_code == 404


def test_a_room_chooses_a_shelf_and_is_told_of_an_empty_one(ada):
    from_library()
    spoken, room = speech(), ada.open_room()
    refused = ada.http.post(f"/r/{room.code}/start/", {"shelf": "speeches", "language": "de"}, follow=True)
    assert "no passage for that mode, shelf and language" in refused.text
    assert ada.command(room, "start", shelf="poems").status_code == 400
    ada.command(room, "start", shelf="speeches")
    assert room.rounds.get().passage == spoken
    assert '<option value="speeches" selected>' in ada.page(f"/r/{room.code}/")


def test_a_plan_takes_the_best_of_its_age_then_the_best_younger_then_the_rest():
    teacher, first = Teacher("Ms Moore"), from_library(merit=100)
    plan = teacher.prepare("own")
    grades = ((2, 100), (1, 100), (2, 50), (3, 100))
    expected = [from_library(difficulty=age, merit=merit) for age, merit in grades]
    for _ in grades:
        submit(teacher, "add-stage", plan.pk, **ROUND | {"difficulty": 2})
    assert [stage.passage for stage in plan.stages.all()] == [first, *expected]


def test_a_plan_takes_the_very_best_of_the_library_before_an_original():
    spare, best = original("open", merit=100), from_library(merit=100)
    assert by_a_plan(2) == [best, spare]


def test_a_plan_keeps_its_passage_until_its_shelf_is_changed():
    teacher, story, spoken = Teacher("Ms Moore"), from_library(), speech()
    stage = teacher.prepare("own").stages.get()
    for shelf, passage in (("speeches", spoken), ("", story)):
        submit(teacher, "change-stage", stage.pk, **ROUND, shelf=shelf)
        stage.refresh_from_db()
        assert stage.passage == passage
    refused = submit(teacher, "change-stage", stage.pk, **ROUND, shelf="fables")
    assert "no other passage that suits round 1. Try another shelf" in refused.text
    stage.plan.stages.update(passage=spoken)  # As it was drawn before there were shelves.
    submit(teacher, "change-stage", stage.pk, **ROUND, guess_cap=5)
    assert stage.plan.stages.values_list("passage", "guess_cap").get() == (spoken.pk, 5)
