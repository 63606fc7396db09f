import json

import pytest

from games.accounts.enrolling import enrol, merge_pupils
from games.accounts.models import Player, Pupil
from games.classroom.actions.deleting import delete_class
from games.models import Attempt, Plan, Room
from games.rooms.actions.seating import NOT_A_FINALIST
from games.rooms.queries.finals import final_standings
from tests.support.school import open_lesson, use_card
from tests.support.season import TwoSchools, league_of
from tests.support.teacher import submit
from tests.support.world import Visitor, make_passage, store_play


@pytest.fixture
def schools():
    for _ in range(4):
        make_passage("open")
    return TwoSchools()


def open_final(schools, league=None):
    league = league or schools.league
    submit(schools.host, "open-final", league.pk, difficulty=1)
    return Room.objects.get(league=league)


def command(schools, room, verb, **form):
    assert schools.host.http.post(f"/console/{room.pk}/{verb}/", form).status_code == 204


def console(schools, room):
    return schools.host.ask({"type": "host", "lesson": room.pk})


def play_round(schools, room, number, misses):
    command(schools, room, "start", stage=room.plan.stages.get(number=number).pk)
    for visitor, miss_every in misses.items():
        store_play(
            Attempt.objects.get(round__room=room, round__number=number, player=visitor.player_id).pk,
            miss_every,
        )
    command(schools, room, "end-round", round=number)
    return {team["name"]: team["points"] for team in console(schools, room)["teams"]}


def test_pupils_play_for_their_own_class_join_no_other_and_show_the_host_no_label(schools):
    home, away, idle = use_card(schools.at_home[0]), use_card(schools.away[0]), use_card(schools.away[1])
    open_lesson(schools.visitor.school_class, away).seats.update(name="Renamed Otter")
    room = open_final(schools)
    assert "Join the final" in away.page(schools.page) and "Join the final" not in schools.visitor.page(
        schools.page
    )
    for pupil in (home, away, idle):
        assert pupil.join(room, "Typed Name")["type"] == "seated"

    seats = {seat["name"]: seat["team"] for seat in console(schools, room)["seats"]}
    assert seats == {
        schools.at_home[0].player.name: "Year 9",
        "Renamed Otter": "Year 9 (2)",
        schools.away[1].player.name: "Year 9 (2)",
    }
    first = play_round(schools, room, 1, {home: 2, away: 0})
    second = play_round(schools, room, 2, {away: 3})
    command(schools, room, "end")

    assert first == {"Year 9": 2547, "Year 9 (2)": 3000}
    expected = [("Year 9 (2)", 1, 3000 + second["Year 9 (2)"]), ("Year 9", 2, 2547)]
    assert [team[1:4] for team in final_standings(schools.league)] == expected
    assert Pupil.with_removed.count() == 4
    assert "Label" not in json.dumps(schools.host.heard)
    for path in (f"/reports/{room.pk}/", f"/reports/{room.pk}/guesses/", f"/plans/{room.plan_id}/"):
        assert schools.host.http.get(path).status_code == 404
    assert "Year 9 (2)" in Visitor().page(f"/screen/{room.screen_key}/finale/")

    delete_class(schools.visitor.school_class)
    assert "its result stands" in submit(schools.host, "open-final", schools.league.pk, difficulty=1).text
    assert [team[1:4] for team in final_standings(schools.league)] == expected
    assert "2,547" in home.page(schools.page)


def test_only_pupils_of_teams_that_are_in_the_league_get_in(schools):
    room, stranger, removed, left = (
        open_final(schools),
        Visitor(),
        *map(use_card, (schools.at_home[0], schools.away[0])),
    )
    Pupil.objects.filter(pk=schools.at_home[0].pk).update(removed_at=room.created_at)
    schools.league.entrants.filter(pk=schools.entrants[1].pk).update(left_at=room.created_at)
    players = Player.objects.count()
    for outsider in (stranger, removed, left, schools.visitor, schools.host):
        assert outsider.join(room, "Anyone")["message"] == NOT_A_FINALIST
        assert "Show that you are one of them" in outsider.page(room.get_absolute_url())
    assert not room.seats.exists() and Player.objects.count() == players


def test_a_child_on_two_devices_has_one_seat(schools):
    room, carded, other = open_final(schools), use_card(schools.away[0]), Visitor()
    other.open_room()
    merge_pupils(
        schools.away[0], enrol(schools.visitor.school_class, Player.objects.get(pk=other.player_id), "Twin")
    )
    carded.join(room), other.join(room)
    assert room.seats.get().player_id == other.player_id


def test_houses_are_the_teams_of_their_leagues_final(schools):
    league = league_of(schools.host.player, [], kind="houses")
    for name, pupil in zip(("Owls", "Foxes"), schools.at_home, strict=True):
        league.entrants.create(school_class=schools.host.school_class, name=name).housed.add(pupil)
    room = open_final(schools, league)
    for pupil in schools.at_home:
        use_card(pupil).join(room)
    assert [seat["team"] for seat in console(schools, room)["seats"]] == ["Owls", "Foxes"]
    assert submit(schools.host, "lesson-teams", room.pk, clear="on").status_code == 404


def test_an_open_final_is_resumed_and_one_that_came_to_nothing_is_replaced(schools):
    room = open_final(schools)
    assert open_final(schools) == room
    assert submit(schools.visitor, "open-final", schools.league.pk, difficulty=1).status_code == 404
    use_card(schools.away[0]).join(room)
    command(schools, room, "end")
    assert open_final(schools) != room
    assert Plan.objects.count() == 1 and not schools.league.final_teams.exists()
