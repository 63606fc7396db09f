"""The machines' play on imported passages. No machine has met the passage that it plays."""

from collections.abc import Callable, Sequence

from corpora.actions import store_model_plays
from corpora.machines.registry import NGRAMS
from corpora.marks import translatable
from corpora.models import Corpus, MachinePlay, Passage
from corpora.ngram_play import play_ngrams
from corpora.queries import awaiting_ngram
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

StepReporter = Callable[[str, float], None]  # A label, and a fraction of the whole.


def play_imported(
    passages: Sequence[Passage], folded_prose: str, language: Language, progress: StepReporter
) -> list[MachinePlay]:
    def announce(machine_name: str, fraction: float) -> None:
        progress(translatable("The machines are playing the passages"), 0.3 + 0.7 * fraction)

    able = [
        each for each in NGRAMS if each.plays(language) and not each.lacks_text(language, len(folded_prose))
    ]
    if language is ENGLISH:
        progress(translatable("Training the machines"), 0)
        return play_ngrams(passages, _english_without(passages), ENGLISH, able, announce)
    rows = []
    for number in range(min(FOLDS, len(passages))):
        progress(translatable("Training the machines"), number / FOLDS)
        held_out = passages[number::FOLDS]
        training_text = _without(held_out, folded_prose[:MOST_TRAINING_SYMBOLS], language)
        rows += play_ngrams(held_out, training_text, language, able)
    return rows


def play_new_ngrams() -> None:
    for machine in NGRAMS:
        if unplayed := list(awaiting_ngram(machine)):
            store_model_plays(play_ngrams(unplayed, _english_without(unplayed), ENGLISH, [machine]))


def _english_without(passages: Sequence[Passage]) -> str:
    """An import may be one of the starter books."""
    return _without(passages, cached_training_text(), ENGLISH)


def cached_training_text() -> str:
    """Working it out takes longer than all the rest of an import, so it is read from the lab's files."""
    if not starter_ngrams_saved():
        save_missing_ngrams()
    return starter_text(0, starter_text_length())


def save_missing_ngrams() -> None:
    """The release that loaded this site's starter passages may have chosen others than this one does."""
    stored = Passage.objects.filter(corpus__origin=Corpus.Origin.STARTER).only("lead_in", "printed_text")
    save_starter_ngrams(_without(list(stored), starter_training_text(), ENGLISH))


def _without(passages: Sequence[Passage], folded: str, language: Language) -> str:
    reserved = ReservedPhrases(fold(f"{each.lead_in} {each.printed_text}", language) for each in passages)
    return SPACE.join(reserved.remove_from(folded))
