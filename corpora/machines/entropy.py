"""Chances and their entropy, which the machines and the scores both need."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def entropy_of_counts(counts: NDArray[np.float64 | np.int64]) -> Floats:
    """In bits, along the last axis."""
    shares = counts / counts.sum(axis=-1, keepdims=True)
    bits: Floats = (shares * np.log2(1 / shares.clip(min=1e-300))).sum(axis=-1)
    return bits


def softmax(x: NDArray[np.float32]) -> NDArray[np.float32]:  # Along the last axis.
    powers: NDArray[np.float32] = np.exp(x - x.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers
