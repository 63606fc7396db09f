import asyncio
from uuid import UUID

import pytest
from django.db import connection
from django.utils import timezone

from games.accounts.actions import create_guest
from games.live.allowance import BURST, Allowance
from games.live.database import in_thread, with_locks
from games.live.writer import writer
from games.models import Attempt, Guess, Room
from games.play.actions.guesses import Fate, judged
from games.play.actions.solo import start_or_resume_solo
from games.play.queries.rounds import puzzle_of
from games.rules.moves import Kind, Move
from games.rules.registry import DEFAULT_MODE
from games.shared.locks import locked
from tests.support.lesson import Lesson
from tests.support.rows import holding
from tests.support.world import make_passage


@pytest.fixture
def attempts():
    make_passage()
    return [start_or_resume_solo(create_guest(), DEFAULT_MODE).pk for _ in range(20)]


def first_guess(attempt_id, value="a"):
    attempt = Attempt.objects.get(pk=attempt_id)
    puzzle = puzzle_of(attempt.round)
    return judged(attempt_id, puzzle, puzzle.game.replay([Move(Kind.GUESS, value)]), attempt.player_id)


def store_together(guesses):
    guesses = list(guesses)

    async def store():
        return await asyncio.gather(*map(writer.store, guesses))

    return asyncio.run(store())


def commits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(DISTINCT xmin::text) FROM games_guess")
        return cursor.fetchone()[0]


def test_waiting_guesses_share_one_commit(attempts):
    assert store_together(map(first_guess, attempts, "az" * 10)) == [Fate.STORED] * 20
    assert (Guess.objects.count(), commits()) == (20, 1)
    assert set(Attempt.objects.values_list("guess_count", "position")) == {(1, 1), (1, 0)}


def test_of_two_rivals_in_one_batch_only_the_stored_one_is_told_so(attempts):
    rivals = [first_guess(attempts[0], value) for value in "ab"]
    assert store_together(rivals) == [Fate.STORED, Fate.LOST]
    assert Guess.objects.get().value == "a"


def test_a_guess_that_cannot_be_stored_takes_no_other_with_it(attempts):
    guesses = [first_guess(attempts[0]), first_guess(attempts[1], "\x00"), first_guess(attempts[2])]
    assert store_together(guesses) == [Fate.STORED, Fate.FAILED, Fate.STORED]
    assert Guess.objects.count() == 2


def test_a_guess_at_a_locked_row_waits_alone_and_counts_though_the_room_has_paused_since(attempts):
    lesson = Lesson()
    lesson.start(pupil := lesson.admit())
    stuck, free = first_guess(UUID(pupil.attempt)), first_guess(attempts[0])

    async def store(other):
        waiting = asyncio.create_task(writer.store(stuck))
        await asyncio.sleep(0)
        assert await asyncio.wait_for(writer.store(free), 20) is Fate.STORED and not waiting.done()
        await in_thread(Room.objects.update, paused_at=timezone.now())
        other.commit()
        return await waiting

    with holding(Attempt, stuck.attempt_id) as other:
        assert asyncio.run(store(other)) is Fate.STORED
    assert Guess.objects.count() == 2


def test_work_that_waits_for_one_row_leaves_threads_for_the_rest(attempts):
    async def lock(other):
        waiting = asyncio.gather(*(with_locks(locked, Attempt, attempts[0]) for _ in range(4)))
        await asyncio.sleep(0)
        await asyncio.wait_for(with_locks(locked, Attempt, attempts[1]), 20)
        assert not waiting.done()
        other.commit()
        return [attempt.pk for attempt in await waiting]

    with holding(Attempt, attempts[0]) as other:
        assert asyncio.run(lock(other)) == [attempts[0]] * 4


def test_the_writer_outlives_its_connection(attempts):
    store_together([first_guess(attempts[0])])
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [writer._connection.info.backend_pid])
    assert store_together([first_guess(attempts[1])]) == [Fate.STORED]


def test_a_guess_that_was_not_stored_gets_no_verdict(ada):
    make_passage()
    ada.play()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_guess ADD CONSTRAINT refuse_all CHECK (false)")
        reply = ada.guess("a")
        cursor.execute("ALTER TABLE games_guess DROP CONSTRAINT refuse_all")
    assert (reply["type"], reply["code"], reply["seq"]) == ("error", "unavailable", 1)
    assert ada.guess("a")["right"]
    assert Guess.objects.get().attempt_id == UUID(ada.attempt)


def test_an_allowance_runs_out_and_refills(monkeypatch):
    monkeypatch.setattr("games.live.allowance.MESSAGES_A_SECOND", 30)
    allowance = Allowance()
    assert sum(allowance.spend(1000) for _ in range(500)) == BURST
    assert sum(allowance.spend(1001) for _ in range(500)) == 30
