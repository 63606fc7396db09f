"""What every transformer's forward pass shares: attention, and the keys and values of the texts read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpora.machines.entropy import softmax
from corpora.machines.transformer.matrix import Floats

HEAD_WIDTH = 64

Integers = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Context:
    """The tokens read so far. Continuations of one context share its keys and values."""

    tokens: tuple[int, ...] = ()
    # One [layers, tokens, 2, key heads, head width] for each pass that added to it.
    keys_and_values: tuple[Floats, ...] = ()


class Step(NamedTuple):
    context: Context
    new_tokens: tuple[int, ...]


class Text(NamedTuple):
    """One step's place in a pass."""

    context: Context  # With its new tokens.
    rows: slice  # Of its new tokens.
    asking: slice  # Of its queries, which are those of its last few tokens.


@dataclass(frozen=True)
class Pass:
    """Every text's new tokens, a row each, as one layer sees them."""

    texts: Sequence[Text]
    positions: Integers
    layer: int
    wanted: Integers | slice  # The rows whose output is needed. The rest give only keys and values.

    def attend(self, queries: Floats, keys_and_values: Floats) -> Floats:
        """Each text attends to itself alone, and notes its new tokens' keys and values in its context."""
        # [wanted, heads, head width], [n, 2, key heads, head width] -> [wanted, width]
        attended = np.empty_like(queries)
        for context, rows, asking in self.texts:
            context.keys_and_values[-1][self.layer] = keys_and_values[rows]
            known = np.concatenate([part[self.layer] for part in context.keys_and_values])
            attended[asking] = attention(queries[asking], known[:, 0], known[:, 1])
        return attended.reshape(len(queries), -1)


def attention(queries: Floats, keys: Floats, values: Floats) -> Floats:
    """The new tokens are the last of all. Where key heads are fewer, neighbouring heads share one."""
    # [new, heads, head width], twice [all, key heads, head width] -> [new, heads, head width]
    new, (every, key_heads, _) = len(queries), keys.shape
    grouped = queries.swapaxes(0, 1).reshape(key_heads, -1, HEAD_WIDTH)  # [key heads, sharers * new, …]
    scores = grouped * HEAD_WIDTH**-0.5 @ keys.transpose(1, 2, 0)
    if new > 1:
        future = ~np.tri(new, every, every - new, dtype=bool)
        np.copyto(scores.reshape(-1, new, every), -np.inf, where=future)
    return (softmax(scores) @ values.swapaxes(0, 1)).reshape(-1, new, HEAD_WIDTH).swapaxes(0, 1)


class Network(ABC):
    layers: ClassVar[int]
    key_heads: ClassVar[int]

    @abstractmethod
    def embed(self, tokens: Integers, positions: Integers) -> Floats:  # -> [n, width]
        ...

    @abstractmethod
    def block(self, x: Floats, at: Pass) -> Floats:  # [n, width] -> [wanted, width]
        ...

    @abstractmethod
    def logits(self, x: Floats) -> Floats:  # [n, width] -> [n, vocabulary]
        ...

    def forward(self, steps: Sequence[Step]) -> tuple[list[Context], Floats]:
        """Continue several texts at once. Gives their longer contexts and logits [steps, vocabulary]."""
        return self._read(steps, [1] * len(steps))

    def logits_along(self, texts: Sequence[tuple[int, ...]], lasts: Sequence[int]) -> list[Floats]:
        """For each text, what follows each of its last few tokens: [last, vocabulary]."""
        _, logits = self._read([Step(Context(), tokens) for tokens in texts], lasts)
        return np.split(logits, np.cumsum(lasts)[:-1])

    def _read(self, steps: Sequence[Step], lasts: Sequence[int]) -> tuple[list[Context], Floats]:
        contexts = [self._lengthened(step) for step in steps]
        tokens = np.concatenate([step.new_tokens for step in steps])
        positions = np.concatenate([len(context.tokens) + np.arange(len(new)) for context, new in steps])
        rows = _end_to_end([len(step.new_tokens) for step in steps])
        texts = list(map(Text, contexts, rows, rows))
        x = self.embed(tokens, positions)
        for layer in range(self.layers - 1):
            x = self.block(x, Pass(texts, positions, layer, slice(None)))
        # Nothing reads the last layer's output but the logits.
        wanted = np.concatenate([each.stop + np.arange(-n, 0) for each, n in zip(rows, lasts, strict=True)])
        texts = list(map(Text, contexts, rows, _end_to_end(lasts)))
        return contexts, self.logits(self.block(x, Pass(texts, positions, self.layers - 1, wanted)))

    def _lengthened(self, step: Step) -> Context:
        if not step.new_tokens:
            raise ValueError("A model needs at least one token to continue from.")
        room = np.empty((self.layers, len(step.new_tokens), 2, self.key_heads, HEAD_WIDTH), np.float32)
        return Context(step.context.tokens + step.new_tokens, (*step.context.keys_and_values, room))


def _end_to_end(lengths: Sequence[int]) -> list[slice]:
    return [
        slice(end - length, end) for length, end in zip(lengths, np.cumsum(lengths).tolist(), strict=True)
    ]
