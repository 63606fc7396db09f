"""How long a league's table takes with three classes, and with a hundred.

    python -m benchmarks.leagues

It is the tenth week. Every class has 30 simulated pupils, who have each played four ranked rounds in this
week and in the one before. Closing the earlier weeks is timed too.
"""

import statistics
from datetime import timedelta
from random import Random
from typing import TYPE_CHECKING

from benchmarks.apart import own_data_directory
from benchmarks.boards import cost_of
from guessgame.database.starting import django_ready

if TYPE_CHECKING:
    from games.models import League

SIZES, PUPILS, WEEKS_ENDED, ROUNDS, PASSAGES = (3, 100), 30, 9, 4, 150
TIMINGS = 21


def fill(classes: int) -> "League":
    from django.db import connection, transaction
    from django.utils import timezone

    from corpora.models import Passage
    from games.accounts.models import Player, Pupil
    from games.leagues.actions.entering import enter_class
    from games.leagues.actions.leagues import open_league
    from games.models import Attempt, Round
    from games.play.actions.pars import locked_par
    from games.play.actions.starting import create_round
    from games.play.queries.rounds import puzzle_of
    from games.rules.registry import DEFAULT_MODE

    chance, now = Random(classes), timezone.now()
    teacher = Player.objects.create_user(f"Simulated teacher {classes}", is_teacher=True, registered_at=now)
    others = Player.objects.create_user(f"Simulated rival {classes}", is_teacher=True, registered_at=now)
    league = open_league(teacher, "classes", f"{classes} simulated classes", WEEKS_ENDED + 3)
    league.starts_on -= timedelta(weeks=WEEKS_ENDED)
    league.opened_at = league.start_of(1)
    league.save()
    names = [f"Simulated {classes} x {number}" for number in range(classes * PUPILS)]
    players = Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)
    for number in range(classes):
        school_class = (teacher if number == 0 else others).classes.create(name=f"Class {number + 1}")
        enter_class(league, school_class)
        Pupil.objects.bulk_create(
            Pupil(school_class=school_class, player=player, joined_at=league.opened_at)
            for player in players[number::classes]
        )
    pars = []
    for passage in Passage.objects.filter(pool="ranked")[:PASSAGES]:
        round_ = create_round(passage, DEFAULT_MODE, 60)
        with transaction.atomic():
            pars.append(locked_par(Attempt(round=round_), puzzle_of(round_)))
    game = {"mode": DEFAULT_MODE.key, "length": 60, "rules_version": round_.rules_version}
    for week in (WEEKS_ENDED, WEEKS_ENDED + 1):
        dealt = [(player, chance.choice(pars)) for player in players * ROUNDS]
        rounds = Round.objects.bulk_create(Round(passage_id=par.passage_id, **game) for _, par in dealt)
        began = league.start_of(week)
        played = {"ranked": True, "first_sight": True, "day": began.date(), "closed_at": began}
        attempts = [
            Attempt(
                round=round_,
                player=player,
                game_par=par,
                costs=par.costs,
                par=par.costs,
                score=chance.gauss(par.bits / par.symbols, 0.4),
                **played,
            )
            for round_, (player, par) in zip(rounds, dealt, strict=True)
        ]
        Attempt.objects.bulk_create(attempts, batch_size=500)
        Attempt.objects.filter(started_at__gte=now, day=began.date()).update(started_at=began)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return league


def measure(classes: int) -> str:
    from django.core.cache import cache
    from django.test import Client

    from games.accounts.models import Player
    from games.leagues.actions.closing import close_ended_weeks

    league = fill(classes)
    closing = cost_of(close_ended_weeks)
    assert league.owner
    browser = Client(headers={"host": "localhost"})
    pupil = Player.objects.filter(enrolments__school_class__entries__league=league).earliest("pk")
    lines = [f"{classes} classes: closing {WEEKS_ENDED} weeks takes {closing.milliseconds:.0f} ms"]

    def visit() -> None:
        assert f"Class {classes}<" in browser.get(league.get_absolute_url()).text

    for who, viewer in (("its owner", league.owner), ("a pupil", pupil)):
        browser.force_login(viewer, "django.contrib.auth.backends.ModelBackend")
        visit()
        cache.clear()
        costs = [cost_of(visit) for _ in range(TIMINGS)]
        lines.append(
            f"  the table for {who}: {statistics.median(each.milliseconds for each in costs):.0f} ms,"
            f" {statistics.median(each.cpu_milliseconds for each in costs):.0f} ms of CPU,"
            f" {max(each.queries for each in costs)} queries,"
            f" slowest {max(each.milliseconds for each in costs):.0f} ms"
        )
    return "\n".join(lines)


def main() -> None:
    with own_data_directory(), django_ready():
        from corpora.starter.load import load_starter_corpora

        load_starter_corpora(lambda label, fraction: None)
        for classes in SIZES:
            print(measure(classes), flush=True)


if __name__ == "__main__":
    main()
