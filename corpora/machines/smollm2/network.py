"""SmolLM2-360M's layers in NumPy, one function an equation. It is built as Llama is."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.machines.smollm2.files import FILES, WEIGHTS
from corpora.machines.smollm2.weights import Weights
from corpora.machines.transformer.matrix import Floats, Matrix
from corpora.machines.transformer.network import HEAD_WIDTH, Integers, Network, Pass

_QUERY_HEADS = 15
_POSITIONS = 8192
_ROTARY_BASE = 100_000
_HALF = HEAD_WIDTH // 2


class Block(NamedTuple):
    attention_norm: Floats
    attention_in: Matrix  # Queries, keys and values, side by side.
    attention_out: Matrix
    feed_forward_norm: Floats
    feed_forward_gate: Matrix
    feed_forward_in: Matrix
    feed_forward_out: Matrix


def rms_norm(x: Floats, weight: Floats) -> Floats:  # [n, width] -> [n, width]
    mean_square: Floats = np.vecdot(x, x)[:, None] / x.shape[1]
    scaled: Floats = x / np.sqrt(mean_square + 1e-5) * weight
    return scaled


def silu(x: Floats) -> Floats:
    half = 0.5 * x
    gate: Floats = np.tanh(half)  # The logistic function by another road, which cannot overflow.
    return half * (1 + gate)


def feed_forward(x: Floats, block: Block) -> Floats:  # [n, width] -> [n, width]
    return block.feed_forward_out(silu(block.feed_forward_gate(x)) * block.feed_forward_in(x))


def paired(weights: Floats) -> Floats:  # [heads * head width, in]
    """Put each head's two halves in turn, so that a pair to be rotated is one complex number."""
    return weights.reshape(-1, 2, _HALF, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


class SmolLm2Network(Network):
    layers = 32
    key_heads = 5

    def __init__(self, folder: Path) -> None:
        weights = Weights(FILES.checked_path(folder, WEIGHTS))
        self._token_embeddings = Matrix(weights["embed_tokens"].T)
        self._blocks = [_block(weights, f"layers.{n}") for n in range(self.layers)]
        self._final_norm = weights["norm"]
        angles = np.outer(np.arange(_POSITIONS), _ROTARY_BASE ** -(np.arange(_HALF) / _HALF))
        self._rotations = np.exp(1j * angles).astype(np.complex64)  # [positions, half a head]

    def embed(self, tokens: Integers, positions: Integers) -> Floats:
        return self._token_embeddings.columns(tokens)

    def block(self, x: Floats, at: Pass) -> Floats:
        block = self._blocks[at.layer]
        heads = block.attention_in(rms_norm(x, block.attention_norm)).reshape(len(x), -1, HEAD_WIDTH)
        queries_and_keys = heads[:, : -self.key_heads].view(np.complex64)
        queries_and_keys *= self._rotations[at.positions, None]
        keys_and_values = heads[:, _QUERY_HEADS:].reshape(len(x), 2, -1, HEAD_WIDTH)
        x = x[at.wanted] + block.attention_out(at.attend(heads[at.wanted, :_QUERY_HEADS], keys_and_values))
        return x + feed_forward(rms_norm(x, block.feed_forward_norm), block)

    def logits(self, x: Floats) -> Floats:
        return self._token_embeddings(rms_norm(x, self._final_norm))


def _block(weights: Weights, layer: str) -> Block:
    queries, keys, values, out = (weights[f"{layer}.self_attn.{letter}_proj"] for letter in "qkvo")
    return Block(
        weights[f"{layer}.input_layernorm"],
        Matrix(np.concatenate([paired(queries), paired(keys), values]).T),
        Matrix(out.T),
        weights[f"{layer}.post_attention_layernorm"],
        *(Matrix(weights[f"{layer}.mlp.{name}_proj"].T) for name in ("gate", "up", "down")),
    )
