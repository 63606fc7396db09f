"""The room against the machine: all vote on each symbol, and the tally is the room's order of guesses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from datetime import datetime, timedelta

from corpora.text.languages import Language
from corpora.text.letter_frequencies import letter_frequencies

LONGEST_BALLOT = timedelta(seconds=12)
LAST_CALL = timedelta(seconds=1)


def order_of_guesses(votes: Iterable[str], language: Language) -> list[str]:
    """Ties, and symbols that got no vote, go in order of letter frequency."""
    tally, frequencies = Counter(votes), letter_frequencies(language)
    return sorted(language.alphabet, key=lambda symbol: (-tally[symbol], -frequencies[symbol]))


def ballot_closes_at(
    voted_at: Mapping[int, datetime], present: Set[int], seated: Set[int]
) -> datetime | None:
    """All by seat. None until someone has voted; then everyone present is waited for, up to a limit."""
    if not voted_at:
        return None
    limit, latest = min(voted_at.values()) + LONGEST_BALLOT, max(voted_at.values())
    if seated <= voted_at.keys():
        return latest
    if present & seated <= voted_at.keys():
        # Long enough for someone who has just woken to say so.
        return min(limit, latest + LAST_CALL)
    return limit
