"""The one letter with which the home page teaches the game. The browser judges it, and nothing is stored."""

from functools import cache
from typing import NamedTuple

from corpora.text.languages import ENGLISH, LANGUAGES, SPACE, Language
from games.rules.game import Game, State
from games.rules.moves import Kind, Move
from games.rules.registry import DEFAULT_MODE


class _Example(NamedTuple):
    lines: tuple[str, str]  # Each has room for eleven tiles, with the word.
    word: str
    hint: str


# Model-written.
_EXAMPLES = {  # Not translated.
    "en": _Example(("the cat sat", "on my "), "lap", "Hint: the word rhymes with nap."),
    "de": _Example(("die katze", "will "), "milch", "Tipp: Es ist weiß und kommt von der Kuh."),
    "fr": _Example(("le chat est", "sur le "), "lit", "Indice : on y dort la nuit."),
    "es": _Example(("mi gato", "bebe "), "agua", "Pista: sale del grifo."),
    "ru": _Example(("кот спит", "на "), "диване", "Подсказка: это мягкая мебель."),
}


def worths(language: Language = ENGLISH) -> list[int]:
    """What a letter pays if it is found at the first guess, at the second, and so on."""
    game = Game(DEFAULT_MODE, language, ())
    misses = tuple(Move(Kind.GUESS, symbol) for symbol in language.alphabet)
    return [game.worth(State(misses=misses[:made])) for made in range(len(misses))]


@cache
def first_letter(page_language: str) -> dict[str, object]:
    language = LANGUAGES[page_language] if page_language in _EXAMPLES else ENGLISH
    lines, word, hint = _EXAMPLES[language.code]
    return {
        "language": language.code,
        "lines": lines,
        "spoken": SPACE.join(lines),
        "answer": word[0],
        "rest": word[1:],
        "hint": hint,
        "worths": worths(language),
        "keyboard": language.keyboard_rows,
    }
