"""Shannon's reduced text: a dash for each symbol that was guessed, and the symbol itself for the rest."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from corpora.text.languages import ENGLISH
from games.rules.moves import Turn
from games.rules.script import Script
from games.rules.voting import order_of_guesses

DASH = "-"


class Message(TypedDict):
    """What half of a room sends to the other half. Stored as JSON."""

    passage_id: int
    lead_in: str
    text: str
    reduced: str  # The text itself, until it has been played.
    model_written: NotRequired[bool]


def team_guesses(plays: Sequence[Sequence[Turn]], positions: int) -> list[str]:
    """The commonest guess at each position, or "" where nobody made one."""
    votes = (
        [turns[at].tries[0].value for turns in plays if at < len(turns) and turns[at].tries]
        for at in range(positions)
    )
    return [order_of_guesses(cast, ENGLISH)[0] if cast else "" for cast in votes]


def reduce(text: str, plays: Sequence[Sequence[Turn]]) -> str:
    guesses = team_guesses(plays, len(text))
    return "".join(DASH if guess == symbol else symbol for guess, symbol in zip(guesses, text, strict=True))


def dashes(message: Message) -> list[int]:
    return [at for at, symbol in enumerate(message["reduced"]) if symbol == DASH]


def reducing_script(message: Message) -> Script:
    return Script(
        lead_in=message["lead_in"],
        answers=message["text"],
        cues=[],
        model_written=message.get("model_written", False),
    )


def restoring_script(message: Message) -> Script:
    """Each dash, between the true text before it and the reduced text after it."""
    text, reduced, places = message["text"], message["reduced"], dashes(message)
    return Script(
        lead_in=message["lead_in"],
        answers="".join(text[at] for at in places),
        cues=[(text[:at], reduced[at + 1 :]) for at in places],
        model_written=message.get("model_written", False),
    )
