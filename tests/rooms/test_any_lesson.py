"""Whatever happens in a lesson, in any order and at the same moment, it stays fair and its record holds.

Time is put on by hand. Real time passes too, so each check allows for as much as really has.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier
from time import monotonic

import pytest
from django.db import connection, transaction
from django.db.models import F
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from corpora.errors import Refusal
from games.accounts.actions import create_guest
from games.classroom.actions.lessons import open_lesson, start_stage
from games.classroom.queries.reports import room_report
from games.live.bulletin import Bulletin
from games.models import Attempt, Guess, Room, Seat, Vote
from games.play.actions.closing import close_finished_in_rooms
from games.play.actions.guesses import judged, store_guesses
from games.play.queries.attempts import state_of
from games.play.queries.rounds import puzzle_of
from games.rooms.actions import hosting
from games.rooms.actions.announce import announce_change
from games.rooms.actions.hosting import remove_seats, restore_seats
from games.rooms.actions.moving_seats import claim_seat, offer_seat
from games.rooms.actions.rooms import close_room_round
from games.rooms.actions.seating import Arrival, take_seats
from games.rooms.actions.voting import CastVote, store_votes
from games.rooms.queries.room_view import view_of
from games.rules.moves import Kind, Move
from games.rules.voting import LONGEST_BALLOT
from tests.support.lesson import Lesson, Onlooker, let_pass
from tests.support.lock_order import checking_lock_order
from tests.support.world import TEXT, forget_puzzles, make_passage

LETTERS = 4
LIMIT_SECONDS = 20
SECONDS_BETWEEN_LOOKS = 3
PROCESSES = 2
SCORE_ON_THE_WALL = 1e-4

pupils = st.integers(0, 5)
# Taking turns is listed more than once, so that rounds get somewhere.
deeds = st.tuples(
    st.sampled_from(
        [
            *("join", "start", "end_round", "pause", "carry_on", "add_minute"),
            *("remove", "let_back", "move_to_new_phone", "lend_phone", *["take_turn"] * 4),
        ]
    ),
    pupils,
)


class AnyLesson(RuleBasedStateMachine):
    def __init__(self, school_class, passage):
        super().__init__()
        plan = school_class.plans.create(teacher=school_class.teacher, title="Entropy")
        planned = {"mode": "letters", "length": LETTERS, "passage": passage}
        limit = timedelta(seconds=LIMIT_SECONDS)
        self.stages = [
            plan.stages.create(number=1, format="vote", **planned),
            plan.stages.create(number=2, format="race", time_limit=limit, **planned),
            plan.stages.create(number=3, format="teams", time_limit=limit, **planned),
        ]
        self.room = open_lesson(plan, rehearsal=False)
        self.onlookers = [Onlooker(self.room) for _ in range(PROCESSES)]
        self.seats, self.hidden, self.extra_seconds = [], set(), {}
        self.seconds_put_on = 0
        self.opened_at = (self.played_seconds, self.room.time)
        # By round number; for a ballot, by that and its position.
        self.began_at, self.first_vote_at, self.minutes_granted, self.ended_by_host = {}, {}, {}, set()
        self.finished = {}
        self.acknowledged = []

    @property
    def played_seconds(self):
        """Never counts a pause or a restart."""
        return monotonic() + self.seconds_put_on

    def seat(self, number):
        return Seat.objects.get(pk=self.seats[number % len(self.seats)])

    def present(self, view):
        return {row.seat_id for row in view.standings if row.player_id and row.seat_id not in self.hidden}

    # What people do. Each may come at the same moment as any other.

    def join(self, _):
        self.seats.append(take_seats([Arrival(None)], self.room.code)[0].seat.pk)

    def start(self, number):
        played = self.room.rounds.count()
        self.began_at.setdefault(played + 1, self.played_seconds)
        start_stage(self.room, self.stages[number % len(self.stages)], played)
        if self.room.rounds.count() == played:
            self.began_at.pop(played + 1, None)

    def end_round(self, _):
        self.ended_by_host.add(number := self.room.rounds.count())
        close_room_round(self.room.pk, number)

    def pause(self, _):
        hosting.set_paused(self.room, True)
        self._stand_still(15)

    def carry_on(self, _):
        hosting.set_paused(self.room, False)

    def add_minute(self, _):
        round_ = view_of(self.room.pk).round
        with suppress(Refusal):
            for _tap in range(2):
                hosting.add_time(self.room, round_.added_minutes + 1, round_.number)
                self.minutes_granted[round_.number] = round_.added_minutes + 1

    def remove(self, number):
        remove_seats(self.room, [self.seat(number).pk])

    def let_back(self, _):
        restore_seats(self.room, self.seats)

    def move_to_new_phone(self, number):
        self._move(number, create_guest(), with_place_in_class=True)

    def lend_phone(self, number):
        if lender := self.seat(number + 1).player:
            self._move(number, lender)

    def _move(self, number, player, **options):
        offer_seat(self.seat(number))
        with suppress(Refusal):
            if (seat := self.seat(number)).move_code and not seat.removed:
                claim_seat(seat, player, **options)

    def take_turn(self, number):
        """Whether it was taken, or None if it was not theirs to take."""
        view, seat_id = view_of(self.room.pk), self.seat(number).pk
        if view.phase != "playing" or seat_id not in self.present(view):
            return None
        row = next(row for row in view.standings if row.seat_id == seat_id)
        if view.ballot:
            return None if seat_id in view.ballot.votes or view.ballot.closed else self._vote(view, seat_id)
        assert row.attempt_id, "someone present was not dealt in"
        return None if row.position == LETTERS else self._guess(view, row, misses=number % 3)

    def _vote(self, view, seat_id):
        position = view.ballot.state.position
        began = self.played_seconds
        vote = CastVote(seat_id, view.round.pk, position, "and"[seat_id % 3])
        if is_stored := bool(store_votes(connection.connection, [vote])):
            self.first_vote_at.setdefault((view.round.number, position), began)
            self.acknowledged.append(vote)
        return is_stored

    def _guess(self, view, row, misses):
        attempt, puzzle = Attempt.objects.get(pk=row.attempt_id), puzzle_of(view.round)
        state = state_of(attempt)
        if puzzle.game.is_finished(state):
            return None
        value = "zq"[len(state.misses)] if len(state.misses) < misses else TEXT[state.position]
        guess = judged(attempt.pk, puzzle, puzzle.game.play(state, Move(Kind.GUESS, value)), row.player_id)
        if is_stored := bool(store_guesses(connection.connection, [guess])):
            self.acknowledged.append(guess)
            close_finished_in_rooms([attempt.pk])
        return is_stored

    def look(self, process):
        """As a web process's feed does, which hears only from its own share of the phones."""
        heard = {seat: seat not in self.hidden for seat in self.seats if seat % PROCESSES == process}
        return self.onlookers[process].look(heard)

    def looks(self, first=0):
        after = view_of(self.room.pk)
        for process in range(first, first + PROCESSES):
            with checking_lock_order():
                before, after = after, self.look(process % PROCESSES)
            if before.ballot and after.ballot.state.position > (position := before.ballot.state.position):
                waited = self.played_seconds - self.first_vote_at[before.round.number, position]
                unheard = (self.present(before) & self.known_to_be_there) - set(before.ballot.votes)
                assert not unheard or waited >= LONGEST_BALLOT.seconds, "a ballot closed on someone present"
        assert after == view_of(self.room.pk), "a feed kept something stale"
        self.known_to_be_there = self.present(after)

    # The steps.

    @initialize(class_size=st.sampled_from([3, 2, 4]), stage=pupils)
    def begin(self, class_size, stage):
        """With one round on the record, and another in play."""
        for number in range(class_size):
            self.join(number)
        self.known_to_be_there = set(self.seats)
        self.start(2), self.take_turns(), self.pause(0), self.carry_on(0), self.take_turns()
        self.end_round(0), self.start(stage)

    def take_turns(self, dawdlers=()):
        for number in range(len(self.seats)):
            if number not in dawdlers:
                self.get_turn(number)

    def get_turn(self, number):
        if self.take_turn(number) is False:
            view, extra = view_of(self.room.pk), self.seat(number).extra_seconds
            assert view.room.paused_at or view.seconds_left(extra) == 0, "a turn was refused"

    @rule(deed=deeds, dawdlers=st.sets(pupils, min_size=1, max_size=2))
    def one_thing_happens(self, deed, dawdlers=(0,)):
        with checking_lock_order():
            getattr(self, deed[0])(deed[1])
        self.take_turns(dawdlers)
        self.looks()

    @rule(several=st.lists(deeds, min_size=2, max_size=4), seconds=st.sampled_from([0, LIMIT_SECONDS]))
    def several_happen_at_once(self, several, seconds):
        """A deadlock would be raised by PostgreSQL in one of the threads."""
        several = [*several, ("look", 0), ("look", 1)]
        together = Barrier(len(several))

        def act(deed):
            try:
                together.wait()
                with checking_lock_order():
                    getattr(self, deed[0])(deed[1])
            finally:
                connection.close()

        self._put_on(seconds)
        with ThreadPoolExecutor(len(several)) as threads:
            list(threads.map(act, several))
        self.known_to_be_there = set()
        self.looks()

    @rule(delays=st.lists(st.sampled_from([0, 1, 2, 5]), min_size=2, max_size=6))
    def pupils_take_turns_at_their_own_speeds(self, delays):
        for number, seconds in enumerate(delays):
            self.time_passes(seconds)
            self.get_turn(number)
        self.looks()

    @rule(seconds=st.sampled_from([13, 2]))
    def the_host_pauses_for_a_while(self, seconds):
        self.pause(0), self._put_on(seconds), self.looks()
        self.one_thing_happens(("carry_on", 0))

    @rule(seconds=st.sampled_from([7, 2, 13]))
    def time_passes(self, seconds):
        for passed in range(0, seconds, SECONDS_BETWEEN_LOOKS):
            self._put_on(min(SECONDS_BETWEEN_LOOKS, seconds - passed))
            self.looks()

    def _put_on(self, seconds):
        if Room.objects.get(pk=self.room.pk).paused_at:
            self._stand_still(seconds)
        else:
            let_pass(self.room, seconds)
            self.seconds_put_on += seconds

    @rule(seconds=st.sampled_from([600, 15]), dawdler=pupils)
    def the_server_restarts(self, seconds, dawdler):
        self.take_turns([dawdler % len(self.seats)])
        forget_puzzles()
        self.onlookers = [Onlooker(self.room) for _ in range(PROCESSES)]
        self._stand_still(seconds)
        self.onlookers[0].look({})  # The projector is back before any phone.
        self.looks()

    def _stand_still(self, seconds):
        fields = ("paused_at", "watched_at", "stopped_for")
        earlier = {field: F(field) - timedelta(seconds=seconds) for field in fields}
        Room.objects.filter(pk=self.room.pk).update(**earlier)

    @rule(number=pupils)
    def a_phone_sleeps_or_wakes(self, number):
        self.hidden ^= {seat_id := self.seat(number).pk}
        self.looks(first=seat_id)

    @rule(number=pupils)
    def a_pupil_gets_an_extra_minute(self, number):
        with checking_lock_order():
            hosting.set_extra_time(seat := self.seat(number), 1)
        self.extra_seconds[seat.pk] = 60

    @rule(number=pupils)
    def the_host_removes_a_pupil_or_lets_them_back(self, number):
        self.one_thing_happens(("let_back" if self.seat(number).removed else "remove", number))

    @rule(stage=pupils)
    def the_host_goes_on_to_another_round(self, stage):
        self.one_thing_happens(("end_round", 0))
        self.one_thing_happens(("start", stage))

    # What must always hold.

    @invariant()
    def nothing_acknowledged_is_lost(self):
        guesses = Guess.objects.filter(attempt__round__room=self.room, attempt__seat__is_crowd=False)
        assert guesses.count() + Vote.objects.filter(round__room=self.room).count() == len(self.acknowledged)

    @invariant()
    def the_clock_counts_only_time_that_was_played(self):
        played_then, time_then = self.opened_at
        on_the_clock = Room.objects.get(pk=self.room.pk).time - time_then
        assert on_the_clock.total_seconds() <= self.played_seconds - played_then + 1

    @invariant()
    def no_round_is_stuck(self):
        view = view_of(self.room.pk)
        if view.phase == "playing" and not view.ballot and view.standings:
            assert not all(row.closed for row in view.standings)

    @invariant()
    def the_projector_and_the_report_agree_and_a_finished_round_stays_as_it_was(self):
        view, report = view_of(self.room.pk), room_report(self.room)
        for each in (each for each in report.rounds if each.round.closed_at):
            figures = {
                seat_id: (part.place, part.score)
                for seat_id, person in report.person_in_seat.items()
                if (part := each.results.get(person.id)) and part.place
            }
            whole = (each.score, each.team_scores)
            if each.round.number not in self.finished:
                self._check_nobody_was_cut_short(each.round)
            first_whole, first = self.finished.setdefault(each.round.number, (whole, figures))
            assert whole == first_whole and figures.items() <= first.items()
            if each.round == view.round:
                self._check_against_the_projector(view, each, figures)

    def _check_against_the_projector(self, view, reported, figures):
        wall = json.loads(Bulletin(view).message_for("screen", None))
        for row in wall["standings"]:
            assert figures[row["seat"]] == pytest.approx((row["place"], row["score"]), abs=SCORE_ON_THE_WALL)
        teams = {team["name"]: team["figure"] for team in wall["teams"]}
        assert teams == pytest.approx(dict(reported.team_scores), abs=SCORE_ON_THE_WALL)
        if wall["ballot"]:
            assert wall["ballot"]["score"] == pytest.approx(reported.score, abs=SCORE_ON_THE_WALL)

    def _check_nobody_was_cut_short(self, round_):
        if round_.number in self.ended_by_host:
            return
        had = self.played_seconds - self.began_at[round_.number]
        due = LIMIT_SECONDS + 60 * self.minutes_granted.get(round_.number, 0)
        cut_off = round_.attempts.filter(position__lt=LETTERS, left_out=False, guess_count__gt=0)
        for seat_id in cut_off.values_list("seat", flat=True):
            assert had >= due + self.extra_seconds.get(seat_id, 0), "a round closed on someone with time left"


def test_a_lesson_is_fair_whatever_happens():
    school_class, passage = Lesson().teacher.school_class, make_passage("open")
    run_state_machine_as_test(
        lambda: AnyLesson(school_class, passage),
        settings=settings(
            max_examples=7,
            stateful_step_count=14,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],  # Threads take a different course each time, so nothing can be shrunk.
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_check_of_lock_order_catches_attempts_locked_before_their_room():
    lesson = Lesson()
    lesson.start(lesson.admit())
    caught = pytest.raises(AssertionError, match="games_room is locked after")
    with caught, checking_lock_order(), transaction.atomic():
        Attempt.objects.update(held=False)
        announce_change(lesson.room.pk)
