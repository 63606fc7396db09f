"""Lets many searches share forward passes, since a token costs far less in a batch than alone.

A search is a generator: it yields the steps it needs run, and is sent their outcomes.
"""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from corpora.machines.entropy import softmax
from corpora.machines.transformer.matrix import Floats
from corpora.machines.transformer.network import Context, Network, Step

CONTEXT_TOKENS = 1024  # All that GPT-2 can read. It bounds the memory of a model that could read more.
_TOKENS_A_PASS = 128  # More is hardly faster, and keeps `between_passes` waiting.
_TOKENS_REREAD = 64

Result = TypeVar("Result")


class Outcome(NamedTuple):
    context: Context
    chances: Floats  # Of each token coming next.


Search = Generator[list[Step], list[Outcome], Result]


def step_after(context: Context, token: int) -> Step:
    """A full context starts again from its last few tokens."""
    if len(context.tokens) < CONTEXT_TOKENS:
        return Step(context, (token,))
    return step_afresh((*context.tokens, token))


def step_afresh(tokens: Sequence[int]) -> Step:
    return Step(Context(), tuple(tokens[-_TOKENS_REREAD:]))


@dataclass(frozen=True)
class Runner:
    network: Network
    between_passes: Callable[[], None]

    def run(self, search: Search[Result]) -> Result:
        return self.run_together([search])[0]

    def run_together(self, searches: Sequence[Search[Result]]) -> list[Result]:
        results: dict[int, Result] = {}
        waiting: deque[tuple[int, list[Step]]] = deque()

        def resume(index: int, outcomes: list[Outcome] | None) -> None:
            search = searches[index]
            try:
                waiting.append((index, next(search) if outcomes is None else search.send(outcomes)))
            except StopIteration as stop:
                results[index] = stop.value

        for index in range(len(searches)):
            resume(index, None)
        while waiting:
            batch = _take_batch(waiting)
            self.between_passes()
            contexts, logits = self.network.forward([step for _, steps in batch for step in steps])
            outcomes = map(Outcome, contexts, map(softmax, logits))
            for index, steps in batch:
                resume(index, [next(outcomes) for _ in steps])
        return [results[index] for index in range(len(searches))]


def _take_batch(waiting: deque[tuple[int, list[Step]]]) -> list[tuple[int, list[Step]]]:
    batch, tokens = [], 0
    while waiting and tokens < _TOKENS_A_PASS:
        index, steps = waiting.popleft()
        batch.append((index, steps))
        tokens += sum(len(step.new_tokens) for step in steps)
    return batch
