"""Finds repeated wording, so that no passage is spoiled by another or known to a machine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from corpora.text.languages import SPACE

# Shorter runs, such as "the people of the United States", are the language's and not the passage's.
PHRASE_WORDS = 7


class ReservedPhrases:
    """Every run of seven words in the folded texts reserved so far."""

    def __init__(self, folded_texts: Iterable[str] = ()) -> None:
        self._phrases = {phrase for folded in folded_texts for phrase in _phrases(folded.split())}

    def reserve(self, folded: str) -> bool:
        """Reserve the text's wording, unless some of it is taken."""
        phrases = set(_phrases(folded.split()))
        is_free = self._phrases.isdisjoint(phrases)
        if is_free:
            self._phrases |= phrases
        return is_free

    @classmethod
    def repeated_among(cls, folded_texts: Iterable[str]) -> "ReservedPhrases":
        """The phrases that more than one of the texts has."""
        counts = Counter(phrase for folded in folded_texts for phrase in set(_phrases(folded.split())))
        return cls(SPACE.join(phrase) for phrase, count in counts.items() if count > 1)

    def is_in(self, folded: str) -> bool:
        return not self._phrases.isdisjoint(_phrases(folded.split()))

    def found_in(self, folded_texts: Iterable[str]) -> "ReservedPhrases":
        """Those of the reserved phrases that any of the texts has."""
        found = ReservedPhrases()
        for folded in folded_texts:
            found._phrases |= self._phrases.intersection(_phrases(folded.split()))
        return found

    def remove_from(self, folded: str) -> list[str]:
        """The stretches of the text that are left when every reserved phrase is cut out."""
        words = folded.split()
        stretches = []
        kept_from = 0
        for index, phrase in enumerate(_phrases(words)):
            if phrase in self._phrases:
                stretches.append(words[kept_from:index])
                kept_from = index + PHRASE_WORDS
        stretches.append(words[kept_from:])
        return [SPACE.join(stretch) for stretch in stretches if stretch]


def _phrases(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(PHRASE_WORDS)), strict=False)
