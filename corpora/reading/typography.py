"""Turns a typesetter's or typist's habits into plain printed text, whichever format they came in."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from corpora.reading.note_marks import without_note_marks

BROKEN_WORD = "\ufffe"  # A hyphen at a line's end, as PDFium marks it.
LOST = "\ufffd"  # Stands for what could not be read, and keeps its sentence from being played.
CAPITAL = "[A-ZÀ-ÖØ-ÞŒŸА-ЯЁ]"
SMALL_LETTER = "[a-zß-öø-ÿœа-яё]"
QUOTATION_MARKS = '"“”„«»'
OPENING_MARKS = "\"“„«»‘‚‹›'(¡¿"
CLOSING_MARKS = "\"”“«»’‘‹›')"
ONE_LETTER_WORDS = "AIOÀÔEUYАВИКОСУЯ"
WORD = re.compile(r"[^\W\d_]+")
# A capital that is no word in any of our languages, standing alone: a drop capital, as a rule.
LOOSE_INITIAL = re.compile(rf"\s*[{OPENING_MARKS}]?(?![{ONE_LETTER_WORDS}]){CAPITAL}(?:\s*$| {SMALL_LETTER})")

_INVISIBLE = regex.compile(r"[\p{Cf}\x00-\x08\x0b\x0e-\x1f]+")
_RESPELLINGS = {
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆſ"},
    "‐": "-",
    "‑": "-",
    "―": "—",
    "ʼ": "’",
    "\N{COMBINING ACUTE ACCENT}": "",
}
_RESPELLED = re.compile(f"[{''.join(_RESPELLINGS)}]")
_EMPHASIS = re.compile(r"([_*])(?<!\w[_*])\1?(?=[^\s_*])([^_*]{1,400})(?<!\s)\1\1?(?!\w)")
_MAY_HAVE_A_MARK = re.compile(r"[\[0-9¹²³⁰⁴-⁹†‡_*]")  # Much quicker than looking for the marks themselves.
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TYPED_DASH = re.compile(r"-(?:-(?<!---)-?(?!-)|(?<![^ ]-)(?= ))")
_HALVES = re.compile(rf"\b([^\W\d_]+){BROKEN_WORD} ?([^\W\d_]+)")
_COMPOUND = re.compile(r"\b[^\W\d_]+-[^\W\d_]+")


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub(_in_place_of_invisible, text))
    text = " ".join(_RESPELLED.sub(lambda match: _RESPELLINGS[match[0]], text).split())
    if _MAY_HAVE_A_MARK.search(text):
        text = without_note_marks(_EMPHASIS.sub(r"\2", text))
    return _TYPED_DASH.sub("—", text)


def raised(text: str) -> str:
    """A superscript in plain characters, so that the mark "a" does not become the last letter of a word."""
    return f"[{text}]" if len(text) == 1 and text.isalpha() else text.translate(_RAISED_DIGITS)


def emphasised(opening: str, rest: str) -> str:
    """A paragraph's first words in bold, marked as a typist would, since they may name a speaker."""
    words = opening.strip()
    is_name = words.istitle() and len(words) > 1 and words.replace(". ", "").replace(" ", "").isalpha()
    return opening.replace(words, f"*{words}*") if is_name and " " in (opening[-1], rest[:1]) else opening


def words_of(texts: Iterable[str], unless_holding: str) -> set[str]:
    """How the book spells its words and compounds, in lower case."""
    tokens = {token for text in texts for token in text.lower().split() if unless_holding not in token}
    spellings = " ".join(tokens)
    return {*WORD.findall(spellings), *_COMPOUND.findall(spellings)}


def _in_place_of_invisible(found: re.Match[str]) -> str:
    """A control code that touches a word is what copying from a PDF leaves of a ligature."""
    text, (start, end) = found.string, found.span()
    if found[0][0] < " " and (text[start - 1 : start].isalpha() or text[end : end + 1].islower()):
        return LOST
    return " " if found[0].isspace() else ""


def with_words_mended(texts: list[str]) -> list[str]:
    """Tells "ma-chines" from "sea-shore" by how the rest of the book spells them."""
    known = words_of(texts, unless_holding=BROKEN_WORD)

    def join(halves: re.Match[str]) -> str:
        first, second = halves[1].lower(), halves[2].lower()
        is_compound = first + second not in known and (
            f"{first}-{second}" in known
            or halves[2].istitle()
            or all(len(half) > 2 and half in known for half in (first, second))
        )
        return halves[1] + ("-" if is_compound else "") + halves[2]

    return [
        _HALVES.sub(join, text).replace(BROKEN_WORD, "-") if BROKEN_WORD in text else text for text in texts
    ]
