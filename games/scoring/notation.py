"""Guess numbers as written on paper: `3` is found at the third guess, `5+` given up after five wrong."""

import re
import unicodedata

from games.scoring.histogram import Outcome

# Quotes are what a spreadsheet puts round a cell.
_ENTRY = re.compile(r"""[^\s,;"']+""")
_GUESS_NUMBER = re.compile(r"([0-9]{1,4})(?:\.0)?(\+?)")


class NotationError(ValueError):
    pass


def read_guess_numbers(text: str, alphabet_size: int) -> list[Outcome]:
    outcomes = []
    for line_number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), start=1):
        visible = "".join(character for character in line if unicodedata.category(character) != "Cf")
        for entry in _ENTRY.findall(visible):
            try:
                outcomes.append(_read_entry(entry, alphabet_size))
            except NotationError as error:
                raise NotationError(f"line {line_number}: {entry[:20]!r} {error}") from None
    if not outcomes:
        raise NotationError("there are no guess numbers; write them like 1 1 3 5+ 2")
    return outcomes


def _read_entry(entry: str, alphabet_size: int) -> Outcome:
    match = _GUESS_NUMBER.fullmatch(entry)
    if not match:
        raise NotationError(
            "is not a guess number; write 3 for the third guess, or 5+ for given up after five"
        )
    number, given_up = int(match[1]), bool(match[2])
    misses = number if given_up else number - 1
    if misses < 0:
        raise NotationError("is not a guess number; the first guess is 1, and 0+ is given up at once")
    if misses >= alphabet_size:
        raise NotationError(f"is more guesses than an alphabet of {alphabet_size} allows")
    return Outcome(misses, found=not given_up)
