"""Marks for English that is translated later, where it is shown. `games.shared.wording.worded` does that.

They are for modules that know nothing of Django, and for words that exports and the protocol keep in English.
"""


def translatable(english: str) -> str:
    return english


def for_scripts(english: str) -> str:
    """The protocol carries it, so it is in the scripts' catalogue too."""
    return english
