"""The names that players go by: tidied when typed, and compared as they look."""

import re
import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data

from corpora.errors import Refusal
from corpora.machines.registry import MACHINES
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.rudeness import is_rude_name
from games.shared.wording import active_language

MAX_NAME_LENGTH = 24

# In every language at once, since one board is read in all of them.
_RESERVED = """
    Shannon, Claude Shannon, Shannon's subject, Shannon Game, Machine, GPT, ChatGPT, Operator, Admin,
    Administrator, Moderator,
    Shannon-Spiel, Shannons Versuchsperson, Maschine, Betreiber,
    Jeu de Shannon, Sujet de Shannon, Operateur, Administrateur, Moderateur,
    Juego de Shannon, Sujeto de Shannon, Maquina, Operador, Administrador, Moderador,
    Шеннон, Клод Шеннон, Игра Шеннона, Испытуемый Шеннона, Машина, Оператор, Админ, Администратор,
    Модератор, Морзе, Марков, Кнезер-Ней, Ципф, Елинек, Джелинек
"""
_PRONOUNS = ("You", "Du", "Sie", "Toi", "Vous", "Tu", "Usted", "Ты", "Вы")  # Not translated.
_ARTICLES = ("", "The ", "Die ", "Der ", "Das ", "La ", "Le ", "L'", "El ")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_PILED_ACCENTS = regex.compile(r"\p{M}{5}")
# A second dot on an i or a j does not show.
_NOT_IN_A_KEY = regex.compile(r"[^\p{L}\p{M}\p{N}]|(?<=[lj])\N{COMBINING DOT ABOVE}")


def tidy_name(typed: str) -> str:
    """The name as it will be shown, without invisible characters or runs of spaces."""
    spaced = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", typed)).split())
    name = " ".join("".join(letter for letter in spaced if letter.isprintable()).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("A name can have at most {most} characters.", most=MAX_NAME_LENGTH)
    if not (any(letter.isalnum() for letter in name) and name_key(name)):
        raise Refusal("A name needs at least one letter or digit.")
    if _PILED_ACCENTS.search(name):
        raise Refusal("That name has too many accents on one letter.")
    if is_rude_here(name):
        raise Refusal("That name would not do on a classroom wall. Please choose another.")
    if _is_reserved(name):
        raise Refusal(
            "That name could be taken for one of the game's own. If it is yours, add an initial or a surname."
        )
    return name


def is_rude_here(name: str) -> bool:
    """In English, or in the page's language."""
    return any(
        is_rude_name(form, LANGUAGES.get(active_language(), ENGLISH)) for form in {name, _as_latin(name)}
    )


def name_key(name: str) -> str:
    """Equal for names that a reader could take for each other. Accents count; case and punctuation do not.

    As I is both a capital i and the double of l, the key cannot tell i from l.
    """
    plain = _as_latin(unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)))
    skeleton = plain.upper().translate(_prototypes()).lower().translate(_prototypes()).lower()
    return str(_NOT_IN_A_KEY.sub("", skeleton.replace("i", "l")))


def _as_latin(name: str) -> str:
    """Among Latin letters, Greek ν passes for v. Among Greek ones it is only a small Ν."""
    if not re.search("[A-Za-z]", name):
        return name
    return "".join(letter if letter.isascii() else letter.translate(_prototypes()) for letter in name)


def _is_reserved(name: str) -> bool:
    plain = _unaccented(name)
    return any(name_key(form) in _reserved_keys() for form in (plain, re.sub(r"[\W\d]+$", "", plain)))


@cache
def _reserved_keys() -> set[str]:
    titles = [_unaccented(title.strip()) for title in _RESERVED.split(",")]
    titles += [machine.name for machine in MACHINES.values()]
    with_articles = [article + title for title in titles for article in _ARTICLES]
    return set(map(name_key, [*_PRONOUNS, *with_articles]))


def _unaccented(name: str) -> str:
    return str(regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", name)))


@cache
def _prototypes() -> dict[int, str]:
    """Unicode's confusables (UTS #39): each character, and the one that stands for all that look like it."""
    # The library lists each pair both ways round, with direction marks about right-to-left letters.
    doubles = {
        text.strip("\u200e"): [double["c"].strip("\u200e") for double in listed]
        for text, listed in confusables_data.items()
    }
    return {
        ord(text): unicodedata.normalize("NFKD", other)
        for text, (other, *more) in doubles.items()
        if len(text) == 1 and not more and (len(other) > 1 or len(doubles[other]) > 1 or other < text)
    }
