"""GPT-2 small's forward pass in NumPy, one function an equation."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from corpora.machines.entropy import softmax
from corpora.machines.gpt2.files import FILES, WEIGHTS

LAYERS = 12
HEADS = 12
WIDTH = 768
HEAD_WIDTH = WIDTH // HEADS
CONTEXT_TOKENS = 1024

Floats = NDArray[np.float32]

_FEW_ROWS = 4


class Affine(NamedTuple):
    weight: Floats
    bias: Floats


class Block(NamedTuple):
    attention_norm: Affine
    attention_in: Affine
    attention_out: Affine
    feed_forward_norm: Affine
    feed_forward_in: Affine
    feed_forward_out: Affine


_BLOCK_NAMES_IN_FILE = ("ln_1", "attn.c_attn", "attn.c_proj", "ln_2", "mlp.c_fc", "mlp.c_proj")


@dataclass(frozen=True, eq=False)
class Context:
    """The tokens read so far. Continuations of one context share its keys and values."""

    tokens: tuple[int, ...] = ()
    # One [layers, tokens, 2 * width] for each pass that added to it.
    keys_and_values: tuple[Floats, ...] = ()


class Step(NamedTuple):
    context: Context
    new_tokens: tuple[int, ...]


def product(x: Floats, weight: Floats) -> Floats:  # [n, in] @ [in, out] -> [n, out]
    # BLAS repacks the whole weight matrix for two rows or more, which a few rows do not repay.
    return np.stack([row @ weight for row in x]) if len(x) <= _FEW_ROWS else x @ weight


def linear(x: Floats, layer: Affine) -> Floats:  # [n, in] -> [n, out]
    return product(x, layer.weight) + layer.bias


def gelu(x: Floats) -> Floats:
    gate: Floats = np.tanh(0.7978845608 * (x + 0.044715 * x * x * x))  # The constant is sqrt(2 / pi).
    return 0.5 * x * (1 + gate)


def layer_norm(x: Floats, layer: Affine) -> Floats:  # [n, width] -> [n, width]
    centred = x - x.mean(axis=-1, keepdims=True)
    standard: Floats = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
    return standard * layer.weight + layer.bias


def feed_forward(x: Floats, block: Block) -> Floats:  # [n, width] -> [n, 4 * width] -> [n, width]
    return linear(gelu(linear(x, block.feed_forward_in)), block.feed_forward_out)


def split_heads(x: Floats) -> Floats:  # [n, width] -> [heads, n, head width]
    return x.reshape(len(x), HEADS, HEAD_WIDTH).swapaxes(0, 1)


def hide_future(scores: Floats) -> Floats:  # [heads, new, all], the new tokens being the last of all
    _, new, every = scores.shape
    return scores if new == 1 else np.where(np.tri(new, every, every - new, dtype=bool), scores, -np.inf)


def attention(queries: Floats, keys: Floats, values: Floats) -> Floats:
    # [new, width], [all, width], [all, width] -> [new, width]
    scores = split_heads(queries) @ split_heads(keys).swapaxes(1, 2) * HEAD_WIDTH**-0.5
    heads = softmax(hide_future(scores)) @ split_heads(values)  # [heads, new, head width]
    return heads.swapaxes(0, 1).reshape(len(queries), WIDTH)


def self_attention(
    x: Floats, block: Block, layer: int, texts: Sequence[tuple[slice, Context]]
) -> Floats:  # [n, width] -> [n, width]
    """Each text attends to itself alone, and notes its new tokens' keys and values in its context."""
    projected = linear(x, block.attention_in)  # [n, 3 * width]
    attended = np.empty_like(x)
    for rows, context in texts:
        context.keys_and_values[-1][layer] = projected[rows, WIDTH:]
        known = np.concatenate([part[layer] for part in context.keys_and_values])  # [all, 2 * width]
        attended[rows] = attention(projected[rows, :WIDTH], known[:, :WIDTH], known[:, WIDTH:])
    return linear(attended, block.attention_out)


@dataclass(frozen=True, eq=False)
class Network:
    token_embeddings: Floats  # [vocabulary, width]
    position_embeddings: Floats  # [context, width]
    blocks: tuple[Block, ...]
    final_norm: Affine

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = FILES.checked_path(folder, WEIGHTS)

        def tensor(name: str) -> Floats:
            # Opened afresh each time: a file left mapped would double the peak memory.
            with safe_open(path, framework="numpy") as file:
                return np.asarray(file.get_tensor(name), np.float32)

        def affine(name: str) -> Affine:
            return Affine(tensor(f"{name}.weight"), tensor(f"{name}.bias"))

        return cls(
            tensor("wte.weight"),
            tensor("wpe.weight"),
            tuple(Block(*(affine(f"h.{n}.{name}") for name in _BLOCK_NAMES_IN_FILE)) for n in range(LAYERS)),
            affine("ln_f"),
        )

    def forward(self, steps: Sequence[Step]) -> tuple[list[Context], Floats]:
        """Continue several texts at once. Gives their longer contexts and logits [steps, vocabulary]."""
        contexts, x, ends = self._read(steps)
        return contexts, self._logits(x[np.array(ends) - 1])

    def logits_along(self, texts: Sequence[tuple[int, ...]], lasts: Sequence[int]) -> list[Floats]:
        """For each text, what follows each of its last few tokens: [last, vocabulary]."""
        _, x, ends = self._read([Step(Context(), tokens) for tokens in texts])
        wanted = np.concatenate([x[end - last : end] for end, last in zip(ends, lasts, strict=True)])
        return np.split(self._logits(wanted), np.cumsum(lasts)[:-1])

    def _read(self, steps: Sequence[Step]) -> tuple[list[Context], Floats, list[int]]:
        """The longer contexts, every new token's final state, and the row at which each text ends."""
        contexts = [_lengthened(step) for step in steps]
        ends = np.cumsum([len(step.new_tokens) for step in steps])
        rows = [slice(end - len(step.new_tokens), end) for step, end in zip(steps, ends, strict=True)]
        texts = list(zip(rows, contexts, strict=True))
        x = np.concatenate([self._embed(step) for step in steps])  # [n, width]: every text's new tokens
        for layer, block in enumerate(self.blocks):
            x += self_attention(layer_norm(x, block.attention_norm), block, layer, texts)
            x += feed_forward(layer_norm(x, block.feed_forward_norm), block)
        return contexts, x, ends.tolist()

    def _logits(self, x: Floats) -> Floats:  # [n, width] -> [n, vocabulary]
        return product(layer_norm(x, self.final_norm), self.token_embeddings.T)

    def _embed(self, step: Step) -> Floats:  # -> [new, width]
        positions = len(step.context.tokens) + np.arange(len(step.new_tokens))
        return self.token_embeddings[list(step.new_tokens)] + self.position_embeddings[positions]


def _lengthened(step: Step) -> Context:
    if not step.new_tokens:
        raise ValueError("GPT-2 needs at least one token to continue from.")
    room = np.empty((LAYERS, len(step.new_tokens), 2 * WIDTH), np.float32)
    return Context(step.context.tokens + step.new_tokens, (*step.context.keys_and_values, room))
