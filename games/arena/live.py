"""Answers students' runners, beside the live path and always giving way to it.

A runner sends again the moment it is answered, so answering a few at a time, with rests, sets the pace.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from time import monotonic
from typing import Any

from channels.db import DatabaseSyncToAsync
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from corpora.errors import Refusal
from games.accounts.tokens import token_hash
from games.arena import messages
from games.arena.actions.runs import Step, start_run, store_steps
from games.arena.errors import RunnerError
from games.arena.messages import Forecast, Incoming, Reply, Start, Starter
from games.arena.queries.runs import entries_with_tokens
from games.live.allowance import allowance_of
from games.live.batches import Batches
from games.live.conversation import UNAVAILABLE
from games.live.database import report_outage
from games.live.outgoing import encode
from games.models import Arena, Entry

ANSWERED_AT_ONCE = 8
LONGEST_REST_SECONDS = 0.1
MOST_WAITING = 2000
MOST_WAITING_FOR_A_TOKEN = 4
STARTER_COSTS_MESSAGES = 60  # It is megabytes long.
STARTER_KEPT_SECONDS = 3600

TOO_FAST = RunnerError("Too many messages are waiting or have been sent. Wait, then resend.", code="too_fast")
_STATUSES = {
    "unknown_token": 403,
    "closed": 403,
    "not_found": 404,
    "out_of_step": 409,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}

_waiting: Counter[str] = Counter()
_places = asyncio.Semaphore(ANSWERED_AT_ONCE)
_runs_thread = ThreadPoolExecutor(1, thread_name_prefix="arena-runs")
_starters_thread = ThreadPoolExecutor(1, thread_name_prefix="arena-starters")


@require_POST
async def exchange(request: HttpRequest) -> HttpResponse:
    """The token is all that identifies a runner, so there is no cookie for another site to borrow."""
    message = messages.parse(request.read(messages.MAX_MESSAGE_BYTES + 1))
    try:
        answer = message if isinstance(message, Refusal) else await _answer_in_turn(message)
    except DatabaseError as error:
        report_outage(error)
        answer = UNAVAILABLE
    if isinstance(answer, Refusal):
        status = _STATUSES.get(answer.code, 400)
        return HttpResponse(encode(messages.error(answer)), content_type="application/json", status=status)
    return HttpResponse(answer, content_type="application/json")


async def _answer_in_turn(message: Incoming) -> bytes | Refusal:
    sender = token_hash(message.token)
    if _waiting[sender] >= MOST_WAITING_FOR_A_TOKEN or len(_waiting) >= MOST_WAITING:
        return TOO_FAST
    cost = STARTER_COSTS_MESSAGES if isinstance(message, Starter) else 1
    if not allowance_of(sender).spend(monotonic(), cost):
        return TOO_FAST
    _waiting[sender] += 1
    try:
        if isinstance(message, Starter):
            starter: bytes | Refusal = await _on(_starters_thread, _starter, message.token)
            return starter
        async with _places:
            reply = await _batches(message)
        return reply if isinstance(reply, Refusal) else encode(reply).encode()
    finally:
        _waiting[sender] -= 1
        if not _waiting[sender]:
            del _waiting[sender]


def answer_all(batch: Sequence[Start | Forecast]) -> list[Reply | Refusal]:
    replies: dict[int, Reply | Refusal] = {}
    steps: dict[int, Step] = {}
    for at, entry in enumerate(entries_with_tokens([message.token for message in batch])):
        message = batch[at]
        if isinstance(entry, Refusal):
            replies[at] = entry
        elif isinstance(message, Start):
            replies[at] = _start(entry, message)
        else:
            steps[at] = Step(entry, message.run, message.position, message.weights)
    for (at, step), stored in zip(steps.items(), store_steps(list(steps.values())), strict=True):
        replies[at] = stored if isinstance(stored, Refusal) else messages.revealed(stored, step.position)
    return [replies[at] for at in range(len(batch))]


def _start(entry: Entry, message: Start) -> Reply | Refusal:
    try:
        return messages.run(start_run(entry, message.final, message.program))
    except Refusal as refusal:
        return refusal


def _starter(token: str) -> bytes | Refusal:
    (entry,) = entries_with_tokens([token])
    if isinstance(entry, Refusal):
        return entry
    return _encoded_starter(entry.arena, monotonic() // STARTER_KEPT_SECONDS)


@lru_cache(maxsize=4)
def _encoded_starter(arena: Arena, _period: float) -> bytes:
    return encode(messages.starter(arena)).encode()


async def _on(thread: ThreadPoolExecutor, work: Callable[..., Any], *arguments: Any) -> Any:
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=thread)(*arguments)


_batches: Batches[Start | Forecast, Reply | Refusal] = Batches(
    answer_all, partial(_on, _runs_thread), LONGEST_REST_SECONDS
)
