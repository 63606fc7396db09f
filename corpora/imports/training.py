"""The machines' play on imported passages. No machine has met the passage that it plays."""

from collections.abc import Callable, Sequence
from itertools import count

from corpora.machine_needs import missing_machines
from corpora.machines.frequencies import FrequencyPredictor
from corpora.machines.machines import JELINEK, KNESER_NEY, MARKOV, MORSE, ZIPF
from corpora.machines.ngram import NGRAM_ORDERS, NgramPredictor
from corpora.models import MachinePlay, Passage
from corpora.ngram_play import play_symbols, play_words, symbol_play
from corpora.starter.ngrams import (
    save_starter_ngrams,
    starter_ngrams_saved,
    starter_text,
    starter_text_length,
)
from corpora.starter.selection import starter_training_text
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, SPACE, Language
from corpora.text.overlap import ReservedPhrases

FOLDS = 5
MOST_TRAINING_SYMBOLS = 5_000_000  # About as much as English has.

Progress = Callable[[str, float], None]  # A label, and a fraction of the whole.


def play_imported(
    passages: Sequence[Passage], folded_prose: str, language: Language, progress: Progress
) -> list[MachinePlay]:
    if language is ENGLISH:
        return _play_english(passages, progress)
    missing = {machine for machine, _ in missing_machines(language, len(folded_prose))}
    rows = symbol_play(passages, MORSE.key, FrequencyPredictor(language))
    for number in range(min(FOLDS, len(passages))):
        progress("Training the machines", number / FOLDS)
        held_out = passages[number::FOLDS]
        training_text = _without(held_out, folded_prose[:MOST_TRAINING_SYMBOLS], language)
        for key in (machine.key for machine in (MARKOV, KNESER_NEY) if machine not in missing):
            rows += symbol_play(held_out, key, NgramPredictor(training_text, NGRAM_ORDERS[key], language))
        if missing.isdisjoint((ZIPF, JELINEK)):
            rows += play_words(held_out, training_text, language, lambda name: None)
    return rows


def _play_english(passages: Sequence[Passage], progress: Progress) -> list[MachinePlay]:
    progress("Training the machines", 0)
    # The book may be one of the starter books.
    training_text = _without(passages, cached_training_text(), ENGLISH)
    fractions = count(0.3, 0.14)

    def announce(machine_name: str) -> None:
        progress(f"{machine_name} is playing the passages", next(fractions))

    return [
        *play_symbols(passages, training_text, ENGLISH, announce),
        *play_words(passages, training_text, ENGLISH, announce),
    ]


def cached_training_text() -> str:
    """Working it out takes longer than all the rest of an import, so it is read from the lab's files."""
    if not starter_ngrams_saved():
        save_starter_ngrams(starter_training_text())
    return starter_text(0, starter_text_length())


def _without(passages: Sequence[Passage], folded: str, language: Language) -> str:
    reserved = ReservedPhrases(fold(f"{each.lead_in} {each.printed_text}", language) for each in passages)
    return SPACE.join(reserved.remove_from(folded))
