"""The room against the machine: all vote on each symbol, and the tally is the room's order of guesses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from guessgame.core.scoring.letter_frequencies import letter_frequencies
from guessgame.core.text.languages import Language

LONGEST_BALLOT = timedelta(seconds=12)
LAST_CALL = timedelta(seconds=3)
_MOST = 2 / 3


def order_of_guesses(votes: Iterable[str], language: Language) -> list[str]:
    """Ties, and symbols that got no vote, go in order of letter frequency."""
    tally, frequencies = Counter(votes), letter_frequencies(language)
    return sorted(language.alphabet, key=lambda symbol: (-tally[symbol], -frequencies[symbol]))


def ballot_closes_at(vote_times: Sequence[datetime], expected_voters: int, seated: int) -> datetime | None:
    """None until someone has voted.

    Only those who voted last time are expected, so a sleeping phone costs the room one last call and no more.
    """
    times = sorted(vote_times)
    if not times:
        return None
    if len(times) >= seated:
        return times[-1]
    moments = [times[0] + LONGEST_BALLOT]
    if len(times) >= (most := max(1, round(_MOST * expected_voters))):
        moments.append(times[most - 1] + LAST_CALL)
    if len(times) >= expected_voters:
        # Long enough for someone who has just woken to get back in.
        moments.append(times[max(expected_voters, 1) - 1] + LAST_CALL / 3)
    return min(moments)
