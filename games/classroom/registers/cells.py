"""What one cell of a register says of a name."""

import re

import regex

from games.classroom.registers.headings import is_stock_word

ADDRESS = re.compile(r"[<(]?[^\s@<(]{1,64}@[^\s@]{1,64}\.[^\s@]{1,64}")

_LIST_MARK = re.compile(r"^(\d+[.)]\s*(?=\D)|[•*–-]\s+)")
_MEETING_TAG = re.compile(r"\((Guest|External|Unverified)\)$")
_SPELLING = regex.compile(r"\p{L}[\p{L}\p{M}\p{Pd}\p{Cf} .,'’‘`´\"“”()·・]*")
_MOST_WORDS = 7


def name_in(cell: str) -> str:
    """Without an address, or the mark of a list."""
    return " ".join(_MEETING_TAG.sub("", _LIST_MARK.sub("", ADDRESS.sub("", cell))).strip(" ,;").split())


def is_like_a_name(cell: str) -> bool:
    name = name_in(cell)
    # One capital is a code, where one Chinese character is a name.
    is_code = len(name) == 1 and name.lower() != name.upper()
    is_spelt = bool(_SPELLING.fullmatch(name)) and len(name.split()) <= _MOST_WORDS
    return is_spelt and not is_code and not is_stock_word(name)


def is_capitalised(cell: str) -> bool:
    """As "Ada", "van Dijk" and "李" are, and "aquill" and "Nut allergy" are not."""
    return not any(word.islower() for word in name_in(cell).split()[-1:])
