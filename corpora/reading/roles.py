"""Reads what a publisher's name for a class or a style says of its text."""

import re

_RELATIONS = frozenset({"after", "before", "below", "under", "following", "no", "non", "not", "with", "has"})


def role_words(name: str) -> list[str]:
    """Those before any such word as "after": a "first-para-after-heading" is not a heading."""
    words = re.findall("[a-z]+", name.lower())
    return words[: next((index for index, word in enumerate(words) if word in _RELATIONS), len(words))]
