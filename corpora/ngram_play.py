"""Turns new passages and a training text into the rows to store: the n-grams' play, and each word's price.

The training text must be folded, and must not hold the passages. Nothing here touches the database.
"""

from collections.abc import Callable, Sequence

from corpora.machines.interface import Predictor
from corpora.machines.machines import MACHINES
from corpora.machines.ngram import NGRAM_ORDERS, NgramPredictor
from corpora.machines.word_forecasts import opening_words, words_to_json
from corpora.machines.word_ngram import WORD_NGRAM_ORDERS, NumberedText, WordPredictor
from corpora.models import MachinePlay, Passage
from corpora.text.languages import SPACE, Language
from corpora.text.passages import TEXT_SYMBOLS, CutPassage

Announce = Callable[[str], None]  # Told each machine's name as it starts.


def play_symbols(
    passages: Sequence[Passage], training_text: str, language: Language, announce: Announce
) -> list[MachinePlay]:
    rows = []
    for key, order in NGRAM_ORDERS.items():
        announce(MACHINES[key].name)
        rows += symbol_play(passages, key, NgramPredictor(training_text, order, language))
    return rows


def symbol_play(passages: Sequence[Passage], machine_key: str, predictor: Predictor) -> list[MachinePlay]:
    played = [CutPassage(each.lead_in, _symbols_played(each.text), each.printed_text) for each in passages]
    return [
        MachinePlay(passage=passage, machine=machine_key, symbol_forecasts=forecasts.to_bytes())
        for passage, forecasts in zip(passages, predictor.play(played), strict=True)
    ]


def play_words(
    passages: Sequence[Passage], training_text: str, language: Language, announce: Announce
) -> list[MachinePlay]:
    """Also sets each passage's `word_bits`, without which it is not offered for Words."""
    text = NumberedText(training_text, language)
    fixed_word_model = WordPredictor(text, order=1)
    for passage in passages:
        passage.word_bits = fixed_word_model.bits([], opening_words(passage.text)).round(4).tolist()
    rows = []
    for key, order in WORD_NGRAM_ORDERS.items():
        announce(MACHINES[key].name)
        rows += [
            MachinePlay(passage=passage, machine=key, word_forecasts=words_to_json(forecasts))
            for passage, forecasts in zip(passages, WordPredictor(text, order).play(passages), strict=True)
        ]
    return rows


def _symbols_played(text: str) -> str:
    """Enough for a round of letters, and for the opening words with the space after each."""
    opening = SPACE.join(opening_words(text)) + SPACE
    return max(text[:TEXT_SYMBOLS], opening, key=len)
