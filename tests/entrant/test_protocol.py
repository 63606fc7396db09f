import asyncio
import json
import math
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone

from games.accounts.actions import create_guest
from games.accounts.models import Pupil, SchoolClass
from games.accounts.tokens import token_hash
from games.arena.live import answer_all, exchange
from games.arena.messages import Forecast
from games.models import Arena, Run, RunPassage
from tests.support.database import committed_database  # noqa: F401
from tests.support.world import make_passage

TEXTS = {"practice": ["tea", "at"], "final": ["zoo", "axe"]}
E, T = {"e": 1}, {"t": 1}


@pytest.fixture(autouse=True)
def arena(committed_database):  # noqa: F811
    school_class = SchoolClass.objects.create(teacher=create_guest(), name="Class")
    arena = school_class.arenas.create(title="Work", language="en", deadline=timezone.now() + timedelta(1))
    for part, texts in TEXTS.items():
        for number, text in enumerate(texts):
            arena.passages.create(passage=make_passage("open", text), part=part, number=number)
    for token in ("ADA", "BOB"):
        pupil = school_class.pupils.create(player=create_guest(), label=token)
        arena.entries.create(pupil=pupil, token_hash=token_hash(token))
    return arena


def request(body):
    return exchange(RequestFactory().post("/live/arena/", body, "application/json"))


def ask(token="ADA", **message):
    response = asyncio.run(request(json.dumps({"token": token, **message})))
    reply = json.loads(response.content)
    assert (response.status_code == 200) == (reply["type"] != "error")
    return reply


def forecast(run, position, weights=(T, E), **fields):
    return ask(type="forecast", run=run["run"], position=position, weights=weights, **fields)


def finish(run):
    return [forecast(run, position) for position in range(3)][-1]


def test_a_symbol_is_shown_only_for_a_stored_forecast_and_the_first_forecast_stands():
    run = ask(type="start")
    assert [each["seen"] for each in run["passages"]] == ["", ""]
    assert forecast(run, 1)["code"] == "out_of_step"
    first = forecast(run, 0)
    assert (first["symbols"], first["bits"], first["result"]) == (["t", "a"], [0.0006, 16], None)
    assert [each["seen"] for each in ask(type="start")["passages"]] == ["t", "a"]
    forecast(run, 1)
    last = forecast(run, 2, [E, None])
    assert last["symbols"] == ["a", None]
    assert forecast(run, 0, [T, {"a": 1}]) == first
    assert forecast(run, 2, [{"a": 1}, None]) == last
    assert forecast(run, 3)["code"] == "out_of_step"
    assert last["result"]["cross_entropy"] == pytest.approx(4 * 16 / 5, abs=0.001)
    assert list(RunPassage.objects.order_by("number").values_list("symbols", "bits")) == [
        (3, pytest.approx(32, abs=0.001)),
        (2, 32),
    ]
    assert Run.objects.get().finished_at


def test_runners_that_race_in_one_batch_or_in_many_processes_get_one_look():
    run = ask(type="start", final=True)["run"]

    def guess(symbol, position=0):
        return Forecast(type="forecast", token="ADA", run=run, position=position, weights=[{symbol: 1}] * 2)

    def on_own_connection(symbol):
        try:
            return answer_all([guess(symbol, 1)])[0]
        finally:
            connection.close()

    first, second, ahead = answer_all([guess("e"), guess("z"), guess("o", 1)])
    assert first == second
    assert first["bits"] == [16, 16]
    assert ahead.code == "out_of_step"
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(on_own_connection, "oxab"))
    assert replies == [replies[0]] * 4
    assert [row.symbols for row in RunPassage.objects.all()] == [2, 2]


def test_bad_messages_are_refused_and_store_nothing():
    run = ask(type="start")
    for bad in ({"e": math.nan}, {"e": math.inf}, {"e": -1}, {"é": 1}, {"e": "1"}, {}, None):
        refusal = forecast(run, 0, [T, bad])
        assert (refusal["code"], refusal["message"][:10]) == ("invalid_weights", "weights[1]")
    assert forecast(run, 0, [T])["code"] == "malformed"
    assert forecast(run, -1)["code"] == "malformed"
    assert ask(type="start", program="\0")["code"] == "malformed"
    assert forecast(run, 0, [T] * 20_000)["code"] == "too_large"
    assert forecast(run, 0, token="BOB")["code"] == "not_found"
    assert ask("EVE", type="starter")["code"] == ask("", type="start")["code"] == "unknown_token"
    assert ask(type="start") == run


def test_a_runner_that_sends_too_much_is_told_to_wait(monkeypatch):
    async def six_at_once():
        return await asyncio.gather(*(request({"type": "start", "token": "ADA"}) for _ in range(6)))

    assert [each.status_code for each in asyncio.run(six_at_once())] == [200] * 4 + [429] * 2
    assert Run.objects.count() == 1
    monkeypatch.setattr("games.live.allowance.MESSAGES_A_SECOND", 0)
    assert [ask("EVE", type="starter")["code"] for _ in range(4)] == ["unknown_token"] * 3 + ["too_fast"]


def test_practice_starts_afresh_for_a_changed_program_and_old_runs_go(monkeypatch):
    monkeypatch.setattr("games.arena.actions.runs.PRACTICE_RUNS_KEPT", 2)
    broken = ask(type="start", program="one")
    forecast(broken, 0)
    assert ask(type="start", program="two")["position"] == 0
    assert forecast(broken, 1)["code"] == "not_found"
    runs = []
    for _ in range(3):
        finish(run := ask(type="start", program="two"))
        runs.append(run["run"])
    assert sorted(Run.objects.values_list("pk", flat=True)) == runs[1:]


def test_a_student_has_one_final_run_whatever_the_program_or_the_token():
    run = ask(type="start", final=True, program="one")
    forecast(run, 0)
    assert ask(type="start", final=True, program="two")["position"] == 1
    result = finish(run)["result"]
    assert ask(type="start", final=True)["result"] == result
    Pupil.objects.filter(label="BOB").update(merged_into=Pupil.objects.get(label="ADA"))
    assert ask("BOB", type="start", final=True)["code"] == "closed"


def test_the_deadline_and_removal_stop_a_run_under_way():
    run = ask(type="start", final=True)
    first = forecast(run, 0)
    Arena.objects.update(deadline=timezone.now())
    assert forecast(run, 0) == first
    assert forecast(run, 1)["code"] == "closed"
    assert ask(type="start")["code"] == ask("BOB", type="start", final=True)["code"] == "closed"
    Pupil.objects.update(removed_at=timezone.now())
    assert forecast(run, 0)["code"] == "unknown_token"
