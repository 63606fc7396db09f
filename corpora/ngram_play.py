"""Turns new passages and a training text into the rows to store: the n-grams' play, and each word's price.

The training text must be folded, and must not hold the passages. Nothing here touches the database.
"""

from collections.abc import Callable, Sequence

from corpora.machines.kinds import LetterNgram, Ngram
from corpora.machines.registry import NGRAMS
from corpora.machines.word_forecasts import opening_words, words_to_json
from corpora.machines.word_ngram import NumberedText, WordPredictor
from corpora.models import MachinePlay, Passage
from corpora.text.languages import SPACE, Language
from corpora.text.passages import TEXT_SYMBOLS, CutPassage


def play_ngrams(
    passages: Sequence[Passage],
    training_text: str,
    language: Language,
    machines: Sequence[Ngram] = NGRAMS,
    announce: Callable[[str, float], None] = lambda name, fraction_done: None,
) -> list[MachinePlay]:
    """A word machine also sets each passage's `word_bits`, without which it is not offered for Words."""
    cuts = [CutPassage(each.lead_in, _symbols_played(each.text), each.printed_text) for each in passages]
    rows, words = [], None
    for number, machine in enumerate(machines):
        announce(machine.name, number / len(machines))
        plays = [MachinePlay(passage=passage, machine=machine.key) for passage in passages]
        if isinstance(machine, LetterNgram):
            for row, symbols in zip(plays, machine.train(training_text, language).play(cuts), strict=True):
                row.symbol_forecasts = symbols.to_bytes()
        else:
            words = words or NumberedText(training_text, language)
            for row, forecasts in zip(plays, WordPredictor(words, machine.order).play(passages), strict=True):
                row.word_forecasts = words_to_json(forecasts)
        rows += plays
    if words:
        fixed_word_model = WordPredictor(words, order=1)
        for passage in passages:
            passage.word_bits = fixed_word_model.bits([], opening_words(passage.text)).round(4).tolist()
    return rows


def _symbols_played(text: str) -> str:
    """Enough for a round of letters, and for the opening words with the space after each."""
    opening = SPACE.join(opening_words(text)) + SPACE
    return max(text[:TEXT_SYMBOLS], opening, key=len)
