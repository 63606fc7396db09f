"""Turns a typesetter's or typist's habits into plain printed text, whichever format they came in."""

import re
import unicodedata
from collections.abc import Iterable

import regex

BROKEN_WORD = "\ufffe"  # A hyphen at a line's end, as PDFium marks it.
OPENING_MARKS = "\"“„«»‘‚‹›'(¡¿"
CLOSING_MARKS = "\"”“«»’‘‹›')"
WORD = re.compile(r"[^\W\d_]+")

_INVISIBLE = regex.compile(r"[\p{Cf}\x00-\x08\x1a]+")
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
_NOTE_MARK = re.compile(r"(?<=\S) ?\[(?:\d{1,3}|[A-Z*])\]|(?<=[.,;:!?”’»])[¹²³⁰⁴-⁹†‡]+")
_MAY_HAVE_A_MARK = re.compile(r"[\[¹²³⁰⁴-⁹†‡_*]")  # Many times quicker than looking for the marks themselves.
_TYPED_DASH = re.compile(r"-(?:-(?<!---)-?(?!-)|(?<![^ ]-)(?= ))")
_HALVES = re.compile(rf"\b([^\W\d_]+){BROKEN_WORD} ?([^\W\d_]+)")
_COMPOUND = re.compile(r"\b[^\W\d_]+-[^\W\d_]+")


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = " ".join(_RESPELLED.sub(lambda match: _RESPELLINGS[match[0]], text).split())
    if _MAY_HAVE_A_MARK.search(text):
        text = _NOTE_MARK.sub("", _EMPHASIS.sub(r"\2", text))
    return _TYPED_DASH.sub("—", text)


class WordMender:
    """Tells "ma-chines" from "sea-shore" by how the rest of the book spells them."""

    def __init__(self, texts: Iterable[str]) -> None:
        tokens = {token for text in texts for token in text.lower().split() if BROKEN_WORD not in token}
        spellings = " ".join(tokens)
        self._known = {*WORD.findall(spellings), *_COMPOUND.findall(spellings)}

    def mend(self, text: str) -> str:
        return _HALVES.sub(self._join, text).replace(BROKEN_WORD, "-") if BROKEN_WORD in text else text

    def _join(self, halves: re.Match[str]) -> str:
        first, second = halves[1].lower(), halves[2].lower()
        is_compound = first + second not in self._known and (
            f"{first}-{second}" in self._known
            or halves[2].istitle()
            or all(len(half) > 2 and half in self._known for half in (first, second))
        )
        return halves[1] + ("-" if is_compound else "") + halves[2]
