"""A student's predictor as one of the machines, so that a file of passages scores it as it does them."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.interface import Playable
from corpora.machines.weights import chances_from
from guessgame.entrant.predictor_file import PredictorFile


def play_locally(
    predictor: PredictorFile, passages: Sequence[Playable], alphabet: str
) -> list[SymbolForecasts]:
    """A symbol of every passage at a time, as in the arena, so that one that learns as it goes does alike."""
    rows = [np.empty((len(passage.text), len(alphabet))) for passage in passages]
    with tqdm(total=sum(map(len, rows)), unit=" symbols", delay=1, leave=False, disable=None) as bar:
        for position in range(max(map(len, rows))):
            going = [index for index, passage in enumerate(passages) if position < len(passage.text)]
            questions = [(passages[index].lead_in, passages[index].text[:position]) for index in going]
            for index, weights in zip(going, predictor.forecast(questions, alphabet), strict=True):
                rows[index][position] = chances_from(weights, alphabet)
            bar.update(len(going))
    return [
        SymbolForecasts.from_distributions(each, passage.text, alphabet)
        for each, passage in zip(rows, passages, strict=True)
    ]
