"""GPT-2 small's layers in NumPy, one function an equation."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

from corpora.machines.gpt2.files import FILES, WEIGHTS
from corpora.machines.transformer.matrix import Floats, Matrix
from corpora.machines.transformer.network import HEAD_WIDTH, Integers, Network, Pass


class Linear(NamedTuple):
    weight: Matrix
    bias: Floats

    def __call__(self, x: Floats) -> Floats:  # [n, in] -> [n, out]
        return self.weight(x) + self.bias


class LayerNorm(NamedTuple):
    weight: Floats
    bias: Floats

    def __call__(self, x: Floats) -> Floats:  # [n, width] -> [n, width]
        centred = x - x.mean(axis=-1, keepdims=True)
        standard: Floats = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
        return standard * self.weight + self.bias


class Block(NamedTuple):
    attention_norm: LayerNorm
    attention_in: Linear
    attention_out: Linear
    feed_forward_norm: LayerNorm
    feed_forward_in: Linear
    feed_forward_out: Linear


def gelu(x: Floats) -> Floats:
    gate: Floats = np.tanh(0.7978845608 * (x + 0.044715 * x * x * x))  # The constant is sqrt(2 / pi).
    return 0.5 * x * (1 + gate)


class Gpt2Network(Network):
    layers = 12
    key_heads = 12

    def __init__(self, folder: Path) -> None:
        path = FILES.checked_path(folder, WEIGHTS)

        def tensor(name: str) -> Floats:
            # Opened afresh each time: a file left mapped would double the peak memory.
            with safe_open(path, framework="numpy") as file:
                return np.asarray(file.get_tensor(name), np.float32)

        def linear(name: str) -> Linear:
            return Linear(Matrix(tensor(f"{name}.weight")), tensor(f"{name}.bias"))

        def norm(name: str) -> LayerNorm:
            return LayerNorm(tensor(f"{name}.weight"), tensor(f"{name}.bias"))

        self._token_embeddings = Matrix(tensor("wte.weight").T)
        self._position_embeddings = tensor("wpe.weight")
        self._blocks = [
            Block(
                norm(f"h.{n}.ln_1"),
                linear(f"h.{n}.attn.c_attn"),
                linear(f"h.{n}.attn.c_proj"),
                norm(f"h.{n}.ln_2"),
                linear(f"h.{n}.mlp.c_fc"),
                linear(f"h.{n}.mlp.c_proj"),
            )
            for n in range(self.layers)
        ]
        self._final_norm = norm("ln_f")

    def embed(self, tokens: Integers, positions: Integers) -> Floats:
        return self._token_embeddings.columns(tokens) + self._position_embeddings[positions]

    def block(self, x: Floats, at: Pass) -> Floats:
        block = self._blocks[at.layer]
        projected = block.attention_in(block.attention_norm(x)).reshape(len(x), 3, -1, HEAD_WIDTH)
        x = x[at.wanted] + block.attention_out(at.attend(projected[at.wanted, 0], projected[:, 1:]))
        return x + block.feed_forward_out(gelu(block.feed_forward_in(block.feed_forward_norm(x))))

    def logits(self, x: Floats) -> Floats:
        return self._token_embeddings(self._final_norm(x))
