"""The one letter with which the home page teaches the game. The browser judges it, and nothing is stored."""

from functools import cache

from corpora.text.languages import ENGLISH, SPACE
from games.rules.game import Game, State
from games.rules.moves import Kind, Move
from games.rules.registry import DEFAULT_MODE

_SHOWN = ("the cat sat", "on my ")
_ANSWER, _REST = "l", "ap"
_HINT = "Hint: the word rhymes with nap."


def worths() -> list[int]:
    """What a letter pays if it is found at the first guess, at the second, and so on."""
    game = Game(DEFAULT_MODE, ENGLISH, ())
    misses = tuple(Move(Kind.GUESS, symbol) for symbol in ENGLISH.alphabet)
    return [game.worth(State(misses=misses[:made])) for made in range(len(misses))]


@cache
def first_letter() -> dict[str, object]:
    return {
        "lines": _SHOWN,
        "spoken": SPACE.join(_SHOWN),
        "answer": _ANSWER,
        "rest": _REST,
        "hint": _HINT,
        "worths": worths(),
        "keyboard": ENGLISH.keyboard_rows,
    }
