"""What can be counted in a folded text: letters, short runs of them, vowels and words."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import log2

import numpy as np

from corpora.machines.entropy import entropy_of_counts
from corpora.machines.smoothing import digits_of, ngram_keys
from corpora.text.languages import SPACE, Language
from corpora.text.rudeness import is_rude_when_folded

_VOWELS = "aeiouäöüаеёиоуыэюя"
_RANKS_PLOTTED = 80
_RANKS_NAMED = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


@dataclass(frozen=True)
class Census:
    symbols: int
    symbol_counts: dict[str, int]  # Commonest first.
    entropies: tuple[float, ...]  # Shannon's F0 to F3, in bits a symbol.
    # Spaces left out, as Markov did. Indexed by whether the first letter is a vowel, then the second.
    vowel_pairs: tuple[tuple[int, int], tuple[int, int]]
    words: int
    different_words: int
    counts_by_rank: dict[int, int]  # At ranks evenly spread on a logarithmic scale.
    named_words: tuple[tuple[int, str, int], ...]  # Rank, word and count.

    @property
    def vowel_share(self) -> float:
        return sum(self.vowel_pairs[True]) / sum(map(sum, self.vowel_pairs))

    def vowel_share_after(self, vowel: bool) -> float:
        return self.vowel_pairs[vowel][True] / max(sum(self.vowel_pairs[vowel]), 1)


def take_census(folded: str, language: Language) -> Census:
    """The text must hold at least three letters."""
    alphabet, size = language.alphabet, language.alphabet_size
    digits = digits_of(folded, language)
    counts = np.bincount(digits, minlength=size)
    block_bits = [
        0.0,
        *(float(entropy_of_counts(np.bincount(ngram_keys(digits, n, size)))) for n in (1, 2, 3)),
    ]
    is_vowel = np.array([symbol in _VOWELS for symbol in alphabet], np.int64)
    pairs = np.bincount(ngram_keys(is_vowel[digits[digits != alphabet.index(SPACE)]], 2, 2), minlength=4)
    words = Counter(folded.split()).most_common()
    ranks = np.geomspace(1, len(words), _RANKS_PLOTTED).round().astype(int).tolist()
    return Census(
        symbols=len(folded),
        symbol_counts={alphabet[digit]: int(counts[digit]) for digit in np.argsort(-counts, kind="stable")},
        entropies=(log2(size), *(longer - shorter for shorter, longer in pairwise(block_bits))),
        vowel_pairs=((int(pairs[0]), int(pairs[1])), (int(pairs[2]), int(pairs[3]))),
        words=sum(count for _, count in words),
        different_words=len(words),
        counts_by_rank={rank: words[rank - 1][1] for rank in ranks},
        named_words=tuple(
            (rank, *words[rank - 1])
            for rank in _RANKS_NAMED
            if rank <= len(words) and not is_rude_when_folded(words[rank - 1][0], language)
        ),
    )
