"""How well a machine, or a student's program, forecast some passages."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from corpora.machines.forecasts import SymbolForecasts
from games.scoring.costs import guess_costs


def machine_figures(plays: Sequence[SymbolForecasts], alphabet_size: int) -> dict[str, Any]:
    records = np.concatenate([play.records for play in plays])
    costs = np.array(guess_costs(alphabet_size))
    return {
        "passages": len(plays),
        "symbols": len(records),
        "cross_entropy": float(records["surprisal_bits"].mean(dtype=np.float64)),
        "first_guess_rate": float((records["rank"] == 1).mean()),
        "score": float(costs[records["rank"] - 1].mean()),
    }
