from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player, Pupil
from games.classroom.actions.classes import add_pupils
from games.classroom.actions.deleting import erase_pupils
from games.classroom.actions.pupils import remove_pupils
from games.leagues.actions.closing import caught_up, close_ended_weeks
from games.leagues.actions.entering import enter_class
from games.leagues.actions.leagues import pass_on_ownerless
from games.leagues.queries.tables import table_of
from games.models import EntrantWeek, League, MemberWeek, Par
from games.people.actions.merging import absorb_guest, delete_own_data
from games.people.personal_data import personal_data
from games.play.actions.exposure import note_seen
from tests.support.leagues import earn
from tests.support.school import use_card
from tests.support.teacher import Teacher, submit
from tests.support.world import Visitor, make_passage, play_quickly


class Clock:
    """It starts on the Monday of the week in which London's clocks go forward, and ticks when it is read."""

    def __init__(self):
        self.time = datetime(2041, 3, 25, 9, tzinfo=UTC)

    def now(self):
        self.time += timedelta(milliseconds=1)
        return self.time

    def next_week(self):
        self.time += timedelta(weeks=1)


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.TIME_ZONE = "Europe/London"
    monkeypatch.setattr(timezone, "now", (clock := Clock()).now)
    return clock


def opened(owner, address="new-league", **form):
    submit(owner, address, **{"name": "Spring Cup", "weeks": 3, "starts_next_week": "now"} | form)
    return League.objects.latest("pk")


def table(league):
    return table_of(caught_up(League.objects.get(pk=league.pk)))


def points(league):
    return {row.name: row.points for row in table(league).rows}


def own_points(league):
    return table(league).rows[0].points


class Schools:
    """Two teachers, each with a class of four."""

    def __init__(self):
        self.owner, self.rival = Teacher("Ms Moore"), Teacher("Mr Rival")
        submit(self.rival, "rename-class", self.rival.school_class.pk, name="Elm")
        self.ours = add_pupils(self.owner.school_class, [f"Our Label {n}" for n in range(4)])
        self.theirs = add_pupils(self.rival.school_class, [f"Their Label {n}" for n in range(4)])
        self.league = opened(self.owner, "new-class-league", school_class=self.owner.school_class.pk)
        self.enter()
        self.our_entry, self.their_entry = self.league.entrants.order_by("pk")

    def enter(self):
        return submit(self.rival, "enter-league", self.league.code, school_class=self.rival.school_class.pk)


@pytest.fixture
def schools():
    return Schools()


def test_only_the_first_three_ranked_rounds_of_letters_since_the_opening_count(ada):
    ada.http.post("/rooms/")
    earn(ada.player_id, 99)
    league = opened(ada)
    earn(ada.player_id, 98, mode="words")
    for worth in (40, 50, 60, 100):
        earn(ada.player_id, worth)
    assert own_points(league) == 150
    assert "Your rounds for this week are in" in ada.page("/")


def test_no_way_out_of_a_round_gives_its_turn_back(ada):
    for _ in range(5):
        make_passage()
    league = opened(ada)
    ada.http.post(f"/rounds/{ada.play()}/skip/")
    known = ada.play()
    ada.http.post(f"/rounds/{known}/known/"), ada.http.post(f"/rounds/{known}/skip/")
    assert "1 more round counts this week" in ada.page("/")
    ada.play()
    note_seen(ada.player_id, Player.objects.get(pk=ada.player_id).exposures.values_list("passage", flat=True))
    earn(ada.player_id, 100)
    assert own_points(league) == 30


def test_a_real_round_earns_what_it_saved_against_par(ada):
    make_passage()
    league = opened(ada)
    attempt = play_quickly(ada, miss_every=3)
    expected = 50 + 50 * attempt.saved_bits / attempt.symbols
    assert 10 < expected < 100 and own_points(league) == round(expected)
    assert f"<b>+{round(expected)}</b>" in ada.page(attempt.get_absolute_url())


def test_a_result_names_no_league_that_its_round_did_not_count_for(ada):
    make_passage()
    before = play_quickly(ada, miss_every=3)
    opened(ada), earn(ada.player_id, 60)
    assert "Spring Cup" not in ada.page(before.get_absolute_url())


def test_a_round_finished_after_its_week_is_abandoned_however_late_the_week_closes(ada, clock):
    league = opened(ada)
    earn(ada.player_id, 100, closed_at=clock.time + timedelta(weeks=1))
    clock.next_week(), clock.next_week()
    assert own_points(league) == 10


def test_a_week_ends_at_local_midnight_when_the_clocks_have_gone_forward(ada, clock):
    league = opened(ada)
    clock.time = datetime(2041, 3, 31, 22, 59, tzinfo=UTC)
    earn(ada.player_id, 60)
    close_ended_weeks()
    assert not EntrantWeek.objects.exists()
    clock.time += timedelta(minutes=1)
    earn(ada.player_id, 70)
    close_ended_weeks()
    assert EntrantWeek.objects.get().points == 60
    assert {week: score.points for week, score in table(league).rows[0].weeks.items()} == {1: 60, 2: 70}


def test_a_week_closed_late_is_against_par_as_it_stood(ada, clock):
    league = opened(ada)
    earn(ada.player_id, 60)
    clock.next_week()
    later = earn(Player.objects.create_user("Later").pk, 100, sets_par=True)
    Par.objects.update(players=1, bits=(later.game_par.bits + sum(later.costs)) / 2)
    assert own_points(league) == 60


def test_the_table_has_winners_and_movement_and_no_other_teachers_labels(schools, clock):
    earn(schools.ours[0].player_id, 80), earn(schools.theirs[0].player_id, 40)
    clock.next_week()
    earn(schools.theirs[0].player_id, 100), earn(schools.theirs[1].player_id, 60)
    shown = table(schools.league)
    assert [(r.name, r.place, r.points, r.movement, r.wins) for r in shown.rows] == [
        ("Elm", 1, 50, 1, 0),
        ("Year 9", 2, 20, -1, 1),
    ]
    assert [(week.winners, week.points) for week in shown.ended_weeks] == [(["Year 9"], 20)]

    address, pupil = schools.league.get_absolute_url(), use_card(schools.theirs[0])
    for visitor in (schools.owner, pupil):
        pages = visitor.page(address) + visitor.page(f"{address}weeks/1/")
        assert schools.theirs[0].player.name in pages and "Label" not in pages and "Mr Rival" not in pages
        assert visitor.http.get(f"{address}entrants/{schools.their_entry.pk}/").status_code == 404
    assert "Their Label 0" in schools.rival.page(f"{address}entrants/{schools.their_entry.pk}/")
    assert schools.rival.http.get(f"{address}manage/").status_code == 404
    assert schools.league.code not in pupil.page(address)
    for page in ("/", f"/my-class/{schools.rival.school_class.pk}/"):
        assert "2 rounds still count this week" in pupil.page(page)


def test_a_held_round_waits_for_its_pupils_own_teacher(schools):
    held = earn(schools.theirs[0].player_id, 100, held=True)
    league, entry = schools.league, schools.their_entry
    assert submit(schools.owner, "clear-for-league", league.pk, entry.pk, attempt=held.pk).status_code == 404
    submit(schools.owner, "clear-for-league", league.pk, schools.our_entry.pk, attempt=held.pk)
    assert points(league)["Elm"] == 0 and "has 1 held round" in schools.rival.page(league.get_absolute_url())
    submit(schools.rival, "clear-for-league", league.pk, entry.pk, attempt=held.pk)
    held.refresh_from_db()
    assert points(league)["Elm"] == 25 and held.held


def test_a_merged_pupil_has_three_turns_and_a_removed_one_stays_on_the_weeks_roll(schools, clock):
    one, twin, removed, _ = schools.ours
    Pupil.objects.filter(pk=twin.pk).update(merged_into=one)
    for pupil, worth in ((twin, 20), (one, 40), (twin, 60), (one, 100), (removed, 80)):
        earn(pupil.player_id, worth)
    remove_pupils(schools.owner.school_class, [removed.pk])
    earn(removed.player_id, 100)
    assert table(schools.league).rows[0].this_week == (50, 3, 2)
    clock.next_week()
    assert table(schools.league).rows[0].this_week == (0, 2, 0)


def test_a_finished_season_stays_as_it_ended_though_no_job_ran(schools, clock):
    earn(schools.ours[0].player_id, 40), earn(schools.theirs[0].player_id, 80)
    nicknames = [schools.ours[0].player.name, schools.theirs[0].player.name]
    clock.time += timedelta(weeks=3)
    submit(schools.rival, "rename-class", schools.rival.school_class.pk, name="Oak")
    Par.objects.update(bits=0)
    assert (
        "stays as it ended"
        in submit(schools.rival, "leave-league", schools.league.pk, schools.their_entry.pk).text
    )
    assert "so it stays" in submit(schools.owner, "delete-league", schools.league.pk).text
    erase_pupils(schools.owner.school_class, [schools.ours[0].pk])
    delete_own_data(schools.rival.player)
    assert points(schools.league) == {"Elm": 20, "Year 9": 10}
    week = schools.owner.page(f"/leagues/{schools.league.pk}/weeks/1/")
    assert "Elm" in week and not [name for name in nicknames if name in week]


def test_one_who_leaves_can_come_back_and_one_removed_cannot(schools, clock):
    league, entry = schools.league, schools.their_entry
    earn(schools.theirs[0].player_id, 80)
    clock.next_week()
    submit(schools.rival, "leave-league", league.pk, entry.pk)
    assert points(league) == {"Year 9": 0} and table(league).ended_weeks[0].winners == ["Elm"]
    assert schools.rival.http.get(league.get_absolute_url()).status_code == 404
    schools.enter(), schools.enter()
    assert points(league) == {"Elm": 20, "Year 9": 0}
    submit(schools.owner, "remove-entrant", league.pk, entry.pk)
    assert "only they can undo that" in schools.enter().text
    submit(schools.owner, "put-back-entrant", league.pk, entry.pk)
    submit(schools.owner, "new-league-code", league.pk)
    assert "Elm" in points(league) and schools.enter().status_code == 404


def test_a_league_outlives_its_owner(schools):
    delete_own_data(schools.owner.player)
    pass_on_ownerless()
    assert League.objects.get().owner == schools.rival.player and points(schools.league) == {"Elm": 0}


def test_houses_are_dealt_evenly_take_newcomers_and_can_be_changed():
    teacher = Teacher("Ms Moore")
    pupils = add_pupils(teacher.school_class, ["A", "B", "C"])
    league = opened(teacher, "new-house-league", school_class=teacher.school_class.pk, houses="Owls\nFoxes")
    pupils += add_pupils(teacher.school_class, ["D"])
    earn(pupils[3].player_id, 80)
    assert [(row.name, row.this_week) for row in table(league).rows] == [
        ("Foxes", (20, 2, 1)),
        ("Owls", (0, 2, 0)),
    ]
    owls = league.entrants.get(name="Owls")
    submit(teacher, "league-houses", league.pk, **{f"house-{pupils[3].pk}": owls.pk})
    assert points(league) == {"Owls": 20, "Foxes": 0}
    assert "<bdi>Owls</bdi> has 20 points" in use_card(pupils[3]).page("/")


def test_a_pupil_is_hidden_from_strangers_among_friends(schools, ada):
    pupil, name = use_card(schools.ours[0]), schools.ours[0].player.name
    strangers = opened(ada)
    submit(pupil, "enter-league", strangers.code)
    page = ada.page(strangers.get_absolute_url())
    assert "A friend" in page and name not in page
    own = opened(pupil)
    assert submit(ada, "enter-league", own.code).status_code == 403
    assert name in submit(use_card(schools.ours[1]), "enter-league", own.code).text


def test_a_guests_league_follows_them_to_an_account_and_forgets_their_name_with_it(ada, clock):
    league = opened(ada)
    for worth in (20, 30):
        earn(ada.player_id, worth)
    account = Player.objects.create_user("Ada", registered_at=timezone.now())
    absorb_guest(ada.player_id, account.pk, bring_history=True)
    earn(account.pk, 100), earn(account.pk, 90)
    assert points(league) == {"Ada": 150} and League.objects.get().owner == account
    clock.time += timedelta(weeks=3)
    close_ended_weeks()
    assert personal_data(account)["leagues"]["weeks"][0]["rounds"] == [20, 30, 100]
    delete_own_data(account)
    assert points(league) == {"A former player": 150} and MemberWeek.objects.get().nickname == ""


def test_bad_forms_open_nothing_and_make_no_guest():
    visitor, teacher = Visitor(), Teacher("Ms Moore")
    form = {"name": "Cup", "weeks": 3, "starts_next_week": "now", "school_class": teacher.school_class.pk}
    submit(visitor, "new-league", **form | {"weeks": 41})
    assert submit(visitor, "new-class-league", **form).status_code == 404
    for houses in ("Owls", "Owls\nowls"):
        submit(teacher, "new-house-league", **form, houses=houses)
    submit(Teacher("Mr Rival"), "new-class-league", **form)
    assert not League.objects.exists() and Player.objects.count() == 2


def test_the_table_takes_the_same_queries_for_any_number_of_classes(schools, clock):
    def queries_with(classes):
        for _ in range(classes - schools.league.entrants.count()):
            school_class = schools.rival.player.classes.create(name="9B")
            enter_class(schools.league, school_class)
            for pupil in add_pupils(school_class, ["A", "B"]):
                earn(pupil.player_id, 60)
        schools.owner.page(schools.league.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            page = schools.owner.page(schools.league.get_absolute_url())
        return len(queries), page

    clock.next_week()
    few, _ = queries_with(3)
    many, page = queries_with(12)
    assert few == many <= 16 and "9B (10)" in page
