"""A link gets shared: new visitors, each from the home page to a result."""

import asyncio
import json
import os
import time

from psycopg import AsyncConnection

from benchmarks.live.costs import Phases
from benchmarks.live.crowd import Player, latencies_of
from benchmarks.live.run import Run, milliseconds, p95

VISITORS = 500
ARRIVING_SECONDS = 10
ROUND_SECONDS = 40
WARM_UP_PACE = 50
_TEXT = """SELECT text FROM games_attempt attempt JOIN games_round round ON round.id = round_id
JOIN corpora_passage passage ON passage.id = passage_id WHERE attempt.id = %s"""


async def measure(run: Run) -> None:
    await warm_up(run)
    visitors = [run.new_player(network, is_new=True) for network in range(run.scaled(VISITORS))]
    phases, gap = Phases(run.meter, visitors), ARRIVING_SECONDS / run.pace / len(visitors)

    async def visit(visitor: Player, delay: float) -> tuple[float, float]:
        due = time.perf_counter() + delay
        await asyncio.sleep(delay)
        attempt = await _start(visitor)
        start = time.perf_counter() - due
        phases.note_start()
        last_letter = await _play(visitor, attempt, database, run.pace)
        phases.note_finish()
        await _see_result(visitor)
        return start, time.perf_counter() - last_letter

    async with await _database() as database:
        waits = await asyncio.gather(*(visit(each, index * gap) for index, each in enumerate(visitors)))
    starts, results = zip(*waits, strict=True)
    run.note(solo_start_p95_s=p95(starts), solo_result_p95_s=p95(results))
    run.note(solo_p99_ms=milliseconds(latencies_of(visitors), 99), **phases.figures("solo"))


async def warm_up(run: Run) -> None:
    """A round on each process, so that what it loads only once is not counted."""
    async with await _database() as database:
        for _ in run.sessions:
            visitor = run.new_player()
            await _play(visitor, await _start(visitor), database, WARM_UP_PACE)
            await _see_result(visitor)


async def _database() -> AsyncConnection:
    return await AsyncConnection.connect(os.environ["DATABASE_URL"], autocommit=True)


async def _start(visitor: Player) -> str:
    await visitor.visit("/")
    address = await visitor.submit("/play/")
    await visitor.visit(address)
    await visitor.dial()
    attempt = address.split("/")[2]
    await visitor.resume(attempt)
    return attempt


async def _play(visitor: Player, attempt: str, database: AsyncConnection, pace: float) -> float:
    snapshot = json.loads(visitor.snapshot)
    script = next(address for address in visitor.cache if "/js/" in address)
    faces = f"{script.partition('/js/')[0]}/faces"
    await visitor.load(f"{faces}/{name}.svg" for name in ("you", snapshot["opponent_face"]))
    (text,) = await (await database.execute(_TEXT, [attempt])).fetchone()
    visitor.plan(attempt, text[: snapshot["length"]])
    return await visitor.play_steadily(len(visitor.moves), ROUND_SECONDS / pace / len(visitor.moves))


async def _see_result(visitor: Player) -> None:
    """At once, without staying to read the end of the sentence."""
    await visitor.until(lambda: visitor.is_closed)
    await visitor.close()
    await visitor.visit(f"/rounds/{visitor.attempt}/")
