from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F

from corpora.text.languages import ENGLISH
from games.accounts.models import Pupil
from games.classroom.queries.reports import room_report
from games.models import Attempt, Guess, Rating, Room, Round, Seat
from games.rooms.actions.rehearsing import advance_simulated_pupils
from games.rooms.queries.debrief import debrief_of
from games.rooms.queries.room_view import view_of
from games.rules.voting import ballot_closes_at, order_of_guesses
from games.scoring.teams import deal_teams
from tests.support.lesson import Lesson, let_pass
from tests.support.world import TEXT, Visitor, make_passage


@pytest.fixture
def lesson():
    return Lesson()


def test_a_pause_stops_guesses_and_the_clock(lesson):
    pupil = lesson.admit()
    lesson.start(pupil, time_limit=timedelta(minutes=2))
    lesson.command("pause", on="true")
    assert pupil.guess("a")["code"] == "stopped"
    earlier = timedelta(minutes=10)
    Room.objects.update(paused_at=F("paused_at") - earlier, stopped_for=F("stopped_for") - earlier)
    assert (lesson.projector["paused"], lesson.projector["phase"]) == (True, "playing")
    lesson.command("pause", on="false")
    assert pupil.guess("a")["right"]
    assert 60 < pupil.watch(lesson.room)["you"]["seconds_left"] <= 120


def test_time_is_added_for_all_or_quietly_for_one(lesson):
    one, other = lesson.admit(), lesson.admit()
    lesson.start(time_limit=timedelta(minutes=5))
    lesson.command("pause", on="true")
    before = lesson.projector["seconds_left"]
    for _ in range(2):
        lesson.command("add-time", minutes=1), lesson.command("extra-time", seat=one.seat, minutes=1)
    left = [viewer.watch(lesson.room)["you"]["seconds_left"] - before for viewer in (one, other)]
    assert [*left, lesson.projector["seconds_left"] - before] == pytest.approx([120, 60, 60], abs=0.01)


def test_after_a_flood_the_host_locks_removes_and_changes_the_code_and_the_seated_play_on(lesson):
    pupil = lesson.admit()
    lesson.start(pupil)
    flood = [lesson.admit() for _ in range(4)]
    lesson.command("lock", on="true")
    assert "locked" in Visitor().join(lesson.room)["message"]
    lesson.command("remove", seats=",".join(str(each.seat) for each in flood))
    lesson.command("change-code"), lesson.command("lock", on="false")
    assert "No room has that code" in Visitor().join(lesson.room)["message"]
    assert flood[0].watch(lesson.room)["code"] == "not_found"
    assert pupil.guess("a")["right"] and pupil.watch(lesson.room)["players"] == 1
    assert 'id="board"' in pupil.page(lesson.room.get_absolute_url())
    lesson.room.refresh_from_db()
    assert "removed you" in flood[0].join(lesson.room)["message"]


def test_a_seat_moves_to_another_phone_with_its_guesses_and_stays_the_pupils(lesson):
    dead, spare = lesson.admit(), lesson.admit()
    lesson.start(dead)
    dead.type_out("and")
    lesson.command("move", seat=dead.seat)
    code = next(seat["move_code"] for seat in lesson.console["seats"] if seat["seat"] == dead.seat)
    address = spare.http.get("/join/", {"code": f"{code[:4].lower()} {code[4:]}"}).url
    spare.http.post(address)
    spare.sit_down(lesson.room)
    assert (spare.attempt, spare.position) == (dead.attempt, 3) and spare.guess(" ")["right"]
    assert dead.guess(" ")["code"] == "not_found"
    assert Visitor().http.post(address).status_code == 404
    assert [seat["seat"] for seat in lesson.console["seats"] if not seat["empty"]] == [dead.seat]
    assert Seat.objects.get(pk=dead.seat).pupil.player_id == dead.player_id


def test_labels_reach_only_the_host_and_hidden_ranks_reach_nobody_else(lesson):
    pupil = lesson.admit()
    Pupil.objects.update(label="Private Label")
    assert "wall" in lesson.command("rename", seat=pupil.seat, name="shithead").text
    lesson.command("rename", seat=pupil.seat, name="Red Table")
    lesson.start(pupil)
    pupil.type_out("and")
    assert (
        pupil.watch(lesson.room)["you"]["place"] == 1
        and lesson.projector["standings"][0]["name"] == "Red Table"
    )
    assert "Private Label" in str(lesson.console) and "Private" not in f"{pupil.heard} {lesson.projector}"
    lesson.command("hide-ranks", on="true")
    seen = pupil.watch(lesson.room)
    assert (seen["standings"], seen["you"]["place"], lesson.projector["standings"]) == ([], None, [])


def test_the_projector_shows_no_text_until_the_round_is_over_and_no_rude_word_then(lesson):
    quick, *others = (lesson.admit() for _ in range(3))
    lesson.start(quick, *others, mode="words")
    quick.finish(TEXT)
    for pupil in others:
        for word in ("shit", "and", "saw", "found"):
            pupil.guess(word)
    screen = f"/screen/{lesson.room.screen_key}/"
    assert "found" not in f"{lesson.projector} {Visitor().page(screen)}"
    assert Visitor().http.get(f"{screen}debrief/").status_code == 404
    lesson.command("end")
    debrief = Visitor().page(f"{screen}debrief/")
    assert '67% said <b class="chip" lang="en">saw</b>' in debrief and "shit" not in debrief
    assert Guess.objects.count() == 20 and lesson.projector["phase"] == "ended"
    assert "lesson is over" in Visitor().join(lesson.room)["message"]


def test_teams_are_ranked_by_the_mean_of_those_who_started(lesson):
    pupils = [lesson.admit() for _ in range(4)]
    lesson.start(*pupils, format="teams")
    late = lesson.admit()
    for pupil, miss_every in zip(pupils, (0, 2, 2), strict=False):
        pupil.type_out(TEXT[:12], miss_every)
    lesson.command("end-round", round=1)
    assert list(Seat.objects.order_by("pk").values_list("team", flat=True)) == [0, 1, 1, 0, 0]
    teams = late.watch(lesson.room)["teams"]
    assert [(team["name"], team["place"], team["players"]) for team in teams] == [
        ("Ampersands", 1, 1),
        ("Brackets", 2, 2),
    ]


def test_someone_who_joins_after_a_teams_round_has_a_team_at_once(lesson):
    lesson.start(*[lesson.admit() for _ in range(3)], format="teams")
    lesson.command("end-round", round=1)
    own = lesson.admit().watch(lesson.room)["you"]
    assert (own["team"], own["attempt"]) == ("Ampersands", None)


@pytest.mark.parametrize("players", [2, 7, 30, 300])
def test_teams_are_even_in_size_and_strength(players):
    teams = deal_teams(players)
    members = [[place for place, each in enumerate(teams) if each == team] for team in set(teams)]
    sizes, means = [len(places) for places in members], [sum(places) / len(places) for places in members]
    assert max(sizes) - min(sizes) <= 1 and max(means) - min(means) <= len(members)


def test_the_tally_is_the_rooms_order_of_guesses(lesson, monkeypatch):
    # Hours, so that a slow machine cannot close the ballot early.
    for name in ("LAST_CALL", "LONGEST_BALLOT"):
        monkeypatch.setattr(f"games.rules.voting.{name}", timedelta(hours=3))
    pupils = [lesson.admit() for _ in range(4)]
    lesson.start(format="vote")
    for pupil, value in zip(pupils, "zzt", strict=False):
        assert lesson.vote(pupil, 0, value)["value"] == value
    assert lesson.vote(pupils[0], 0, "a")["value"] == "z"
    assert lesson.vote(pupils[3], 1, "n")["code"] == "too_late"
    assert (lesson.projector["voted"], lesson.projector["ballot"]["tally"]) == (3, [])
    let_pass(lesson.room, 4 * 3600)
    ballot = lesson.projector["ballot"]
    assert list(Guess.objects.order_by("seq").values_list("value", flat=True)) == ["z", "t", " ", "e", "a"]
    assert (ballot["tiles"], ballot["tally"]) == ([["a", "5", 2]], [["z", 2], ["t", 1], ["a", 0]])
    assert lesson.vote(pupils[3], 0, "a")["code"] == "too_late"
    assert pupils[2].watch(lesson.room)["you"]["last_vote"] == "t"
    for position in range(1, 12):
        lesson.command("reveal", position=position), lesson.command("reveal", position=position)
    assert lesson.projector["phase"] == "podium"
    assert [trap.guess for trap in debrief_of(Round.objects.get()).play.traps] == ["z"]


def test_a_ballot_waits_for_those_present_and_not_for_a_sleeping_phone():
    start = datetime(2027, 1, 1, tzinfo=UTC)

    def closes_after(seconds, present):
        voted_at = {seat: start + timedelta(seconds=each) for seat, each in enumerate(seconds)}
        return (ballot_closes_at(voted_at, set(range(present)), set(range(4))) - start).seconds

    assert ballot_closes_at({}, {0}, {0}) is None
    assert [closes_after([0], 4), closes_after([0, 1, 2], 4), closes_after([0, 1, 2], 3)] == [12, 12, 3]
    assert closes_after([0, 1, 2, 2], 3) == 2
    assert order_of_guesses("qqxe", ENGLISH)[:5] == ["q", "e", "x", " ", "t"]


@pytest.mark.parametrize(
    "stage", [{"mode": "bets"}, {"mode": "words"}, {"format": "vote"}, {"guess_cap": 5}], ids=str
)
def test_simulated_pupils_play_a_rehearsal_through_and_reach_no_board(stage, monkeypatch):
    monkeypatch.setattr("games.classroom.actions.lessons.SIMULATED_PUPILS", 3)
    lesson = Lesson(rehearsal=True)
    lesson.start(length=4, **stage)
    for _ in range(200):
        for _ in range(5):
            advance_simulated_pupils(view_of(lesson.room.pk))
        if lesson.projector["phase"] == "podium":
            break
    assert debrief_of(Round.objects.get()).score > 0
    assert all(seat["name"].startswith("Simulated") for seat in lesson.console["seats"])
    assert not (
        Rating.objects.exists() or Attempt.objects.filter(sets_par=True).exists() or Pupil.objects.exists()
    )


def test_no_screen_stays_covered_once_the_round_has_ended(lesson):
    lesson.start(lesson.admit())
    for verb in ("pause", "end-round", "pause"):
        lesson.command(verb, on="true", round=1)
    assert (lesson.projector["phase"], lesson.projector["paused"]) == ("podium", False)


@pytest.mark.parametrize("first_format", ["race", "vote"])
def test_the_seat_that_a_move_empties_keeps_its_work_and_is_not_dealt_in_again(lesson, first_format):
    dead, spare = lesson.admit(), lesson.admit()
    lesson.start(format=first_format)
    if first_format == "vote":
        lesson.vote(spare, 0, "a"), lesson.command("reveal", position=0)
    else:
        spare.sit_down(lesson.room), spare.guess("a")
    lesson.command("move", seat=dead.seat)
    spare.http.post(f"/seat/{Seat.objects.get(pk=dead.seat).move_code}/")
    lesson.command("end-round", round=1)
    assert [result.done for result in room_report(lesson.room).rounds[0].results.values()] == [1]

    lesson.start(spare, number=2)
    spare.finish(TEXT)
    assert lesson.projector["phase"] == "podium" and Attempt.objects.filter(round__number=2).count() == 1


def test_a_passage_hidden_mid_lesson_is_replaced(lesson):
    make_passage("open")
    lesson.start(passage=make_passage("open", hidden=True))
    assert not Round.objects.get().passage.hidden


def test_a_name_given_at_a_lessons_door_reaches_the_teacher_alone():
    lesson, pupil = Lesson(), Visitor()
    assert "Only your teacher sees it" in pupil.page(lesson.room.get_absolute_url())
    assert pupil.join(lesson.room, "Ann Example")["name"] != "Ann Example"
    assert [seat["label"] for seat in lesson.console["seats"]] == ["Ann Example"]
    assert "Ann Example" not in str([lesson.projector, lesson.admit().watch(lesson.room)])


def test_nobody_from_the_lower_half_of_a_small_class_is_shown():
    lesson = Lesson()
    pupils = [lesson.admit() for _ in range(3)]
    lesson.start(*pupils)
    for pupil, miss_every in zip(pupils, (0, 3, 1), strict=True):
        pupil.type_out(TEXT[:12], miss_every)
    assert [row["seat"] for row in lesson.projector["standings"]] == [pupil.seat for pupil in pupils[:2]]
    last = pupils[2].watch(lesson.room)["you"]
    assert last["place"] == 3
    assert last["name"] not in Visitor().page(f"/screen/{lesson.room.screen_key}/finale/")


def test_the_debrief_goes_on_from_the_word_in_which_play_stopped_to_the_end(lesson):
    pupil = lesson.admit()
    lesson.start(pupil)
    pupil.type_out(TEXT[:12])
    assert lesson.console["phase"] == "podium"
    assert f"…{TEXT.removeprefix('and found ')}.<" in Visitor().page(
        f"/screen/{lesson.room.screen_key}/debrief/"
    )
