"""How long the boards, a profile and the ratings take on a large site, and on one a tenth the size.

    python -m benchmarks.boards

The site is filled with simulated play. The viewer has 1% of all rounds.

Everyone has played today's daily. A figure is the median of nine requests made in the process, in processor
time of Python and its PostgreSQL backend together.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID, uuid4

import numpy as np
import psutil

from benchmarks.apart import own_data_directory
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from guessgame.database.starting import django_ready

if TYPE_CHECKING:
    from corpora.models import Passage

SIZES = ((1_000, 10_000), (10_000, 100_000))
PAGES = (
    *(
        "/",
        "/leaderboard/",
        "/leaderboard/?span=week",
        "/leaderboard/?span=today",
        "/leaderboard/?mode=words",
    ),
    *("/daily/", "/daily/archive/", "/english/", "/me/", "/me/?mode=words"),
)
TIMINGS = 9
DAYS = 30
ORIGINALS = 100


class Cost(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float  # This process's and its database connection's, in ticks of 10.
    queries: int
    longest_write_milliseconds: float


def fill(first_player: int, players: int, rounds: int) -> None:
    """Add players, and copies of a few hundred simulated rounds. Everyone has played today's daily."""
    from django.db import connection, transaction
    from django.utils import timezone

    from corpora.machines.registry import LANGUAGE_MODELS
    from corpora.models import Passage
    from games.accounts.models import Player
    from games.boards.actions import daily_for
    from games.models import Attempt, ParChange, Rating
    from games.play.actions.pars import audit_pars, locked_par
    from games.play.actions.ratings import follow_par, refresh_ratings
    from games.play.actions.starting import create_round
    from games.play.queries.rounds import puzzle_of
    from games.rules.simulation import TYPICAL_SKILL, SimulatedPlayer

    chance, now, today = np.random.default_rng(players), timezone.now(), timezone.localdate()

    def simulated(passage: Passage, mode: Mode) -> dict[str, Any]:
        attempt = Attempt(round=create_round(passage, mode, 60))
        puzzle = puzzle_of(attempt.round)
        turns = SimulatedPlayer(chance.normal(TYPICAL_SKILL, 0.2), chance).turns(puzzle)
        tally, costs = puzzle.game.tally(turns), [turn.cost_bits for turn in turns]
        with transaction.atomic():
            par = locked_par(attempt, puzzle)
        return {
            "round": attempt.round,
            "costs": costs,
            "par": par.costs,
            "game_par": par,
            "score": sum(costs) / puzzle.game.symbols,
            "cost_bits": sum(costs),
            "symbols": puzzle.game.symbols,
            "histogram": tally.histogram.counts,
            "moments": list(tally.moments),
            "guess_count": 100,
            "model_tallies": {each.key: [tally.histogram.counts, tally.moments] for each in LANGUAGE_MODELS},
            "position": len(turns),
            "closed_at": now,
            "first_sight": True,
            "sets_par": True,
        }

    daily = [daily_for(today - timedelta(days=ago)) for ago in reversed(range(DAYS))][-1]
    modes = [DEFAULT_MODE] * 4 + list(MODES.values())
    passages = Passage.objects.filter(pool="ranked")[:150]
    ranked = [simulated(passage, modes[index % len(modes)]) for index, passage in enumerate(passages)]
    dailies = [simulated(daily.passage, DEFAULT_MODE) for _ in range(50)]
    names = [f"Simulated {number}" for number in range(first_player, first_player + players)]
    added = Player.objects.bulk_create(Player(name=name, name_key=name, registered_at=now) for name in names)
    originals, viewer = added[:ORIGINALS], Player.objects.earliest("pk")
    owners = [viewer] * (rounds // 100) + originals * (rounds // players - 1)
    attempts = [
        Attempt(player=player, daily=daily, day=today, **chance.choice(dailies)) for player in originals
    ]
    for player in owners:
        day = today - timedelta(days=int(chance.integers(DAYS)))
        attempts.append(Attempt(player=player, ranked=True, day=day, **ranked[chance.integers(len(ranked))]))
    Attempt.objects.bulk_create(attempts, batch_size=500)
    for player in {viewer, *originals}:
        refresh_ratings(player.pk)

    # The rest are copies of those, made in the database, which is a hundred times quicker.
    copies = [each.pk for each in added[ORIGINALS:]]
    sources = [originals[1 + index % (ORIGINALS - 1)].pk for index in range(len(copies))]
    fresh = {"id": "gen_random_uuid()", "challenge_code": "left(md5(random()::text), 16)"}
    with connection.cursor() as cursor:
        for model, changes in (
            (Attempt, fresh),
            (Rating, {"id": "", "paid_bits": "paid_bits + 30 * random()"}),
        ):
            values = {field.column: field.column for field in model._meta.concrete_fields}
            values = {
                name: value for name, value in (values | changes | {"player_id": "copy"}).items() if value
            }
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(values)})"
                f" SELECT {', '.join(values.values())}"
                f" FROM {model._meta.db_table} JOIN unnest(%s::bigint[], %s::bigint[]) AS pair(source, copy)"
                " ON source = player_id",
                [sources, copies],
            )
        cursor.execute("ANALYZE")
        audit_pars()
        while ParChange.objects.exists():
            follow_par()
        cursor.execute("VACUUM ANALYZE")


def measure_ratings() -> Iterator[tuple[str, Cost]]:
    """What it takes to close a round, and for everyone else's rating to follow."""
    from django.db.models import F

    from games.models import Par, ParChange
    from games.play.actions.closing import close_if_finished
    from games.play.actions.pars import audit_pars
    from games.play.actions.ratings import follow_par

    yield "following par, when nobody has played", cost_of(follow_par)
    busiest = Par.objects.filter(mode=DEFAULT_MODE.key).latest("ranked_rounds")
    attempt_id = _played_to_the_end(busiest.passage)
    closing = cost_of(lambda: close_if_finished(attempt_id))
    yield f"closing a round on a passage that {busiest.ranked_rounds:,} have played", closing
    yield "following par after that round", cost_of(follow_par)
    Par.objects.update(bits=F("bits") + 1)
    ParChange.objects.bulk_create(ParChange(par=par) for par in Par.objects.all())
    yield "following par, when every par has moved", cost_of(follow_par)
    yield "the audit", cost_of(audit_pars)


def cost_of(work: Callable[[], object]) -> Cost:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        processes = psutil.Process(), psutil.Process(cursor.fetchone()[0])

    def cpu_seconds() -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in processes))

    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        started, used = time.perf_counter(), cpu_seconds()
        work()
        seconds, used = time.perf_counter() - started, cpu_seconds() - used
    longest_write = max((float(each["time"]) for each in queries if "UPDATE" in str(each["sql"])), default=0)
    return Cost(1000 * seconds, 1000 * used, len(queries), 1000 * longest_write)


def _played_to_the_end(passage: "Passage") -> UUID:
    """A new player's ranked round, with a miss before every other letter, stored and not yet closed."""
    from django.utils import timezone

    from games.accounts.models import Player
    from games.models import Attempt, Guess
    from games.play.actions.starting import begin, create_round

    player = Player.objects.create(name=f"Simulated {uuid4().hex[:8]}")
    attempt = Attempt(round=create_round(passage, DEFAULT_MODE, 60), player=player, ranked=True)
    begin(attempt.round, [attempt])
    guesses = [
        (position, value)
        for position, answer in enumerate(passage.text[:60])
        for value in ("z" if position % 2 and answer != "z" else "") + answer
    ]
    Guess.objects.bulk_create(
        Guess(attempt=attempt, seq=seq, position=position, kind="guess", value=value, made_at=timezone.now())
        for seq, (position, value) in enumerate(guesses, start=1)
    )
    return attempt.pk


def measure() -> dict[str, tuple[float, int, float]]:
    """Each page's median milliseconds, its queries, and the milliseconds of the first visit."""
    from django.core.cache import cache
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from games.accounts.models import Player

    browser = Client(headers={"host": "localhost"})
    browser.force_login(Player.objects.earliest("pk"), "django.contrib.auth.backends.ModelBackend")
    cache.clear()
    figures = {}
    for page in PAGES:
        seconds = []
        for _ in range(TIMINGS + 1):
            with CaptureQueriesContext(connection) as queries:
                started = time.perf_counter()
                assert browser.get(page).status_code == 200
                seconds.append(time.perf_counter() - started)
        figures[page] = (1000 * statistics.median(seconds[1:]), len(queries), 1000 * seconds[0])
    return figures


def main() -> None:
    with own_data_directory(), django_ready():
        from corpora.starter.load import load_starter_corpora

        load_starter_corpora(lambda label, fraction: None)
        had_players = had_rounds = 0
        for players, rounds in SIZES:
            fill(had_players, players - had_players, rounds - had_rounds)
            had_players, had_rounds = players, rounds
            print(f"{players:,} players, {rounds:,} rounds")
            for page, (milliseconds, queries, first) in measure().items():
                print(
                    f"  {page:28} {milliseconds:5.0f} ms {queries:3} queries, first {first:.0f} ms",
                    flush=True,
                )
            for what, cost in measure_ratings():
                print(
                    f"  {what}: {cost.milliseconds:.0f} ms, {cost.cpu_milliseconds:.0f} ms of CPU,"
                    f" {cost.queries} queries, longest write {cost.longest_write_milliseconds:.0f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
