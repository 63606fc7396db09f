"""Text drawn from a predictor's own forecasts."""

from copy import copy

import numpy as np

from corpora.machines.interface import Predictor
from corpora.text.languages import SPACE
from corpora.text.rudeness import is_rude_when_folded

_LONGEST_WORD = 30
_TRIES_A_WORD = 5


def babble(predictor: Predictor, words_wanted: int, seed: int, lead_in: str = "") -> str:
    """A word that comes out rude is drawn again."""
    random = np.random.default_rng(seed)
    alphabet = predictor.language.alphabet
    settled = predictor.start(lead_in)
    words: list[str] = []
    for _ in range(words_wanted * _TRIES_A_WORD):
        reading, word = copy(settled), ""
        while not word.endswith(SPACE):
            drawn = alphabet[random.choice(len(alphabet), p=reading.distribution())]
            word += drawn if len(word) < _LONGEST_WORD else SPACE
            reading.observe(word[-1])
        if word.strip() and not is_rude_when_folded(SPACE.join([*words[-5:], word]), predictor.language):
            settled = reading
            words.append(word.strip())
        if len(words) == words_wanted:
            break
    return SPACE.join(words)
