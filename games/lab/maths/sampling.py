"""From a model's logits to the token that it writes, which must be fit for a classroom."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpora.machines.entropy import Floats, entropy_of_counts
from corpora.text.rudeness import is_rude, is_rude_name

_LAST_WORD = re.compile(r"[A-Za-z]+$")


@dataclass(frozen=True)
class Dials:
    temperature: float = 1.0
    top_k: int | None = None
    top_p: float = 1.0

    def chances(self, logits: NDArray[np.float32]) -> Floats:
        """Temperature first, then top-k, then top-p of what is left, as most libraries do."""
        chances: Floats = np.exp((logits.astype(np.float64) - logits.max()) / self.temperature)
        if self.top_k or self.top_p < 1:
            kept = np.argsort(-logits)[: self.top_k]
            running_total = chances[kept].cumsum()
            if self.top_p < 1:
                kept = kept[: np.searchsorted(running_total, self.top_p * running_total[-1]) + 1]
            is_kept = np.zeros(len(chances), bool)
            is_kept[kept] = True
            chances *= is_kept
        return chances / float(chances.sum())


def entropy_bits(chances: Floats) -> float:
    return float(entropy_of_counts(chances))


def draw(chances: Floats, is_allowed: Callable[[int], bool], random: np.random.Generator) -> int | None:
    """None if no token that has a chance is allowed."""
    left = chances.copy()
    while left.any():
        token = int(random.choice(len(left), p=left / left.sum()))
        if is_allowed(token):
            return token
        left[token] = 0
    return None


def ends_rudely(written: str, token: str) -> bool:
    """Whether a token is rude alone, or completes a word or phrase that is."""
    last_words = " ".join((written + token).split()[-6:])
    # The test for names also finds a rude word inside a longer one, as many tokens are.
    return any(
        is_rude(text) or any(map(is_rude_name, _LAST_WORD.findall(text))) for text in (token, last_words)
    )
