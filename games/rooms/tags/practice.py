"""The word that pupils try in a lesson's lobby."""

from typing import Any

from django import template

from corpora.text.languages import ENGLISH, FRENCH, GERMAN, LANGUAGES, RUSSIAN, SPANISH
from games.shared.wording import active_language

register = template.Library()

# Model-written. Each opening leads one to expect another word, so that some letter is a surprise.
_PRACTICE = {  # Not translated.
    ENGLISH.code: ("The cat sat on the", "mouse"),
    GERMAN.code: ("Die Katze jagt die", "motte"),
    FRENCH.code: ("Le chat court après la", "sardine"),
    SPANISH.code: ("El gato persigue al", "robot"),
    RUSSIAN.code: ("Кошка поймала", "муху"),
}


@register.simple_tag
def practice_word() -> dict[str, Any]:
    """In the page's language, if that has one."""
    language = LANGUAGES[active_language()] if active_language() in _PRACTICE else ENGLISH
    opening, word = _PRACTICE[language.code]
    return {
        "opening": opening,
        "word": word,
        "language": language.code,
        "alphabet": language.alphabet,
        "keyboard": language.keyboard_rows,
    }
