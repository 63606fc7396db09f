"""What some forecasts come to. Programs and machines are measured by the same code."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from corpora.machines.forecasts import SymbolForecasts
from corpora.text.languages import LANGUAGES
from corpora.text.passages import TEXT_SYMBOLS
from games.models import Run, RunPassage
from games.scoring.code_length import Moments, code_length_estimate
from games.scoring.costs import guess_costs
from games.scoring.estimate import Estimate


class Figures(NamedTuple):
    symbols: int
    score: float  # By guess numbers, as a person's is.
    cross_entropy: Estimate | None = None  # People give no probabilities.


def figures_of(stored_passages: Iterable[bytes | memoryview], language_code: str) -> Figures:
    size = LANGUAGES[language_code].alphabet_size
    records = np.concatenate(
        [SymbolForecasts.from_bytes(bytes(stored)).records[:TEXT_SYMBOLS] for stored in stored_passages]
    )
    bits, count = records["surprisal_bits"].astype(np.float64), len(records)
    total = float(bits.sum())
    moments = Moments(count, count, total, count, float(bits @ bits), total)
    score = float(np.array(guess_costs(size))[records["rank"] - 1].mean())
    return Figures(count, score, code_length_estimate(moments, size))


def figures_of_run(run: Run, language_code: str) -> Figures | None:
    """An unfinished run has none, so that nothing is gained by stopping after a good start."""
    return _of_finished_run(run.pk, run.finished_at, language_code) if run.finished_at else None


@lru_cache(maxsize=8192)  # A finished run never changes, and a whole class opens the same board.
def _of_finished_run(run_id: int, _finished_at: datetime, language_code: str) -> Figures:
    stored = RunPassage.objects.filter(run=run_id).order_by("number").values_list("forecasts", flat=True)
    return figures_of(stored, language_code)
