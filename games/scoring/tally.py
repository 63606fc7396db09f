"""All that an estimate needs to know of some play. Tallies of one mode, language and cap pool by adding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from games.scoring.code_length import Moments
from games.scoring.histogram import Histogram


@dataclass(frozen=True)
class Tally:
    histogram: Histogram
    moments: Moments

    @classmethod
    def stored(cls, counts: Sequence[int], moments: Sequence[float]) -> Self:
        half = len(counts) // 2
        return cls(Histogram(tuple(counts[:half]), tuple(counts[half:])), Moments(*moments))

    @classmethod
    def pooled(cls, stored: Iterable[tuple[Sequence[int], Sequence[float]]]) -> Self:
        counts, moments = zip(*stored, strict=True)
        return cls.stored(np.sum(counts, axis=0).tolist(), np.sum(moments, axis=0).tolist())
