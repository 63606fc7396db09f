"""The errors that reach a person as a sentence instead of a traceback."""

from typing import Any, Self


class UserError(Exception):
    """Something that whoever runs a command can put right. It says what went wrong and what to do."""


class Refusal(UserError):
    """Something that a visitor may not do, and what to do instead. It may be raised or returned.

    The sentence is a literal with named placeholders. It stays apart from its data until it is shown, since
    only there is the reader known: `games.shared.wording.worded` translates it, and `str` gives English.
    The code is for programs.
    """

    def __init__(self, sentence: str, /, *, code: str = "refused", **data: Any) -> None:
        self.sentence, self.code, self.data = sentence, code, data
        self.plural: str | None = None

    @classmethod
    def counted(cls, singular: str, plural: str, /, *, count: int, **data: Any) -> Self:
        """One whose wording depends on its `{count}`."""
        refusal = cls(singular, count=count, **data)
        refusal.plural = plural
        return refusal

    def as_json(self) -> dict[str, Any]:
        """For a worker to store, since it does not know who will read it."""
        data = {name: _stored(each) for name, each in self.data.items()}
        return {"sentence": self.sentence, "plural": self.plural, "data": data}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        refusal = cls(stored["sentence"])
        refusal.plural = stored["plural"]
        for name, each in stored["data"].items():
            refusal.data[name] = cls.from_json(each) if isinstance(each, dict) else each
        return refusal

    def __str__(self) -> str:
        sentence = self.plural if self.plural and self.data["count"] != 1 else self.sentence
        grouped = {name: f"{each:,}" if type(each) is int else each for name, each in self.data.items()}
        return sentence.format_map(grouped) if self.data else sentence


def _stored(datum: object) -> object:
    if isinstance(datum, Refusal):
        return datum.as_json()
    return datum if type(datum) is int else str(datum)
