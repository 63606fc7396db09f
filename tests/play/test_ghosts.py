import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player, Pupil, SchoolClass
from games.models import Attempt, Rating
from games.people.actions.merging import absorb_guest, delete_own_data
from games.people.actions.renaming import rename_player
from games.play.queries.ghosts import ghosts_beside, ghosts_of
from games.play.queries.rounds import points_of
from tests.support.world import TEXT, Visitor, make_passage, play_quickly, store_play


def finisher(name, miss_every=2, path="/play/", **form):
    visitor = Visitor()
    store_play(visitor.start(path, **form), miss_every)
    rename_player(visitor.player_id, name)
    return visitor


def racer(path="/play/", **form):
    visitor = Visitor()
    visitor.start(path, **form)
    return visitor


def names_beside(visitor):
    visitor.resume()
    return {ghost["name"] for ghost in visitor.heard[-1]["ghosts"]}


def enrol(visitor):
    school_class = SchoolClass.objects.create(teacher=Player.objects.create_user("Ms Moore"), name="7B")
    Pupil.objects.create(school_class=school_class, player_id=visitor.player_id)


@pytest.mark.parametrize(("pool", "path"), [("ranked", "/play/"), ("daily", "/daily/play/")])
def test_a_ghost_keeps_step_with_the_player_and_ends_on_its_own_points(pool, path):
    make_passage(pool)
    ada = finisher("Ada", path=path)
    assert names_beside(ada) == set()
    her_turns = ada.heard[-1]["turns"]
    bob = racer(path)
    assert bob.heard[-1]["ghosts"] == [{"name": "Ada", "points": 0}]
    for position in range(3):
        for value, finished in (("z", position), (TEXT[position], position + 1)):
            bob.guess(value)
            assert bob.heard[-1]["ghosts"][0]["points"] == sum(
                turn["points"] for turn in her_turns[:finished]
            )
    assert ghosts_of(Attempt.objects.get(pk=bob.attempt)) == []
    bob.http.post(f"/rounds/{bob.attempt}/skip/")
    hers, his = (Attempt.objects.get(pk=each.attempt) for each in (ada, bob))
    assert ghosts_of(his) == [("Ada", points_of(hers))]


def test_the_two_nearest_in_rating_are_chosen_once():
    make_passage()
    ratings = {"Near": 0.25, "Nearer": 0.31, "Low": -0.4, "High": 0.9}
    for name in ratings:
        finisher(name)
    for name, rating in ratings.items():
        Rating.objects.filter(player__name=name).update(rating=rating)
    bob, player = Visitor(), Player.objects.create_user("Bob")
    Rating.objects.create(player=player, mode="letters", language="en", period="all", rounds=1, rating=0.3)
    bob.http.force_login(player)
    bob.play()
    assert names_beside(bob) == {"Near", "Nearer"}
    Rating.objects.filter(player=finisher("Late").player_id).update(rating=0.3)
    bob.play()
    assert names_beside(bob) == {"Near", "Nearer"}


@pytest.mark.parametrize(
    "withdraw",
    [
        pytest.param(lambda ada: Attempt.objects.filter(pk=ada.attempt).update(held=True), id="held"),
        pytest.param(lambda ada: delete_own_data(Player.objects.get(pk=ada.player_id)), id="deleted"),
        pytest.param(lambda ada: ada.http.post("/account/ghost/", {"ghost": "off"}), id="opted out"),
        enrol,
    ],
)
def test_someone_withdrawn_leaves_old_results_and_is_not_chosen_again(withdraw):
    make_passage()
    ada, bob = finisher("Ada"), finisher("Bob")
    result = Attempt.objects.get(pk=bob.attempt)
    assert [ghost.name for ghost in ghosts_of(result)] == ["Ada"]
    withdraw(ada)
    assert (ghosts_of(result), names_beside(bob)) == ([], set())
    assert Attempt.objects.get(pk=racer().attempt).ghosts == [result.pk]


def test_a_ghost_can_be_turned_on_again_and_goes_by_its_present_name():
    make_passage()
    ada, bob = finisher("Ada"), racer()
    ada.http.post("/account/ghost/", {"ghost": "off"})
    ada.http.post("/account/ghost/", {"ghost": "nonsense"})
    assert "Turn my ghost on" in ada.page("/account/")
    assert ada.http.get("/account/download/").json()["may_be_ghost"] is False
    ada.http.post("/account/ghost/", {"ghost": "on"})
    rename_player(ada.player_id, "Adele")
    assert names_beside(bob) == {"Adele"}


def test_no_open_skipped_repeated_or_other_modes_round_is_a_ghost():
    make_passage("open")
    racer()
    skipper = racer()
    skipper.type_out(TEXT[:59])
    skipper.http.post(f"/rounds/{skipper.attempt}/skip/")
    play_quickly(skipper)
    assert names_beside(racer()) == set()
    ada = finisher("Ada")
    assert names_beside(racer(mode="betty")) == set()
    ada.play()
    assert names_beside(ada) == set()


def test_a_guest_who_signs_in_as_their_ghost_does_not_race_themself():
    make_passage()
    ada, guest = finisher("Ada"), racer()
    absorb_guest(guest.player_id, ada.player_id, bring_history=True)
    ada.resume(guest.attempt)
    assert names_beside(ada) == set()


def test_a_pupil_races_the_names_that_the_boards_show_and_has_nothing_to_turn_off():
    make_passage()
    finisher("Ada")
    enrol(pupil := racer())
    assert names_beside(pupil) == {"Ada"}
    assert "Turn my ghost" not in pupil.page("/account/")


def test_any_number_of_rounds_load_their_ghosts_in_one_query():
    make_passage()
    first, *others = (
        Attempt.objects.select_related("round").get(pk=finisher(name).attempt) for name in "ABC"
    )
    for attempts, queries in (([first], 0), (others, 1)):
        with CaptureQueriesContext(connection) as captured:
            ghosts_beside(attempts)
        assert len(captured) == queries
