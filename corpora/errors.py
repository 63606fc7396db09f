"""The errors that reach a person as a sentence instead of a traceback."""

from typing import Any


class UserError(Exception):
    """Something that whoever runs a command can put right. It says what went wrong and what to do."""


class Refusal(UserError):
    """Something that a visitor may not do, and what to do instead. It may be raised or returned.

    The sentence is a literal with named placeholders. It stays apart from its data until `str` is called
    where it is shown, since only there is the reader known. The code is for programs.
    """

    def __init__(self, sentence: str, /, *, code: str = "refused", **data: Any) -> None:
        self.sentence, self.code, self.data = sentence, code, data

    def __str__(self) -> str:
        return self.sentence.format_map(self.data) if self.data else self.sentence
