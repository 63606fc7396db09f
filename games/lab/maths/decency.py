"""Keeps what a machine writes fit for a classroom."""

import re

from corpora.text.rudeness import is_rude, is_rude_name

_LAST_WORD = re.compile(r"[A-Za-z]+$")


def ends_rudely(written: str, token: str) -> bool:
    """Whether a token is rude alone, or completes a word or phrase that is."""
    last_words = " ".join((written + token).split()[-6:])
    # The test for names also finds a rude word inside a longer one, as many tokens are.
    return any(
        is_rude(text) or any(map(is_rude_name, _LAST_WORD.findall(text))) for text in (token, last_words)
    )
