"""Labels, which are a teacher's private names for pupils, and which of a list are new to a class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import regex

from games.accounts.models import MAX_LABEL_LENGTH

LONGEST_NAME = MAX_LABEL_LENGTH - len(" (999)")

# Joiners stay: Persian and the Indic scripts spell with them.
_UNPRINTED = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NUMBER = re.compile(r" \(\d+\)$")


class Entry(NamedTuple):
    """One pupil of a list."""

    label: str
    student_id: str = ""


def tidy_label(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNPRINTED.sub("", typed)).split())


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return list(regex.findall(r"[\p{L}\p{M}\p{N}]+", plain))


def label_key(label: str) -> tuple[str, ...]:
    """Equal for "Zoë Lee", "lee, zoe" and "Zoë Lee (2)"."""
    return tuple(sorted(plain_words(_NUMBER.sub("", label)))) or (label,)


def already_listed(entries: Sequence[Entry], members: Sequence[Entry]) -> set[int]:
    """The indexes of the entries that are members. Each member stands for one, so a second Sam is new."""
    ids = {member.student_id for member in members} - {""}
    found = {index for index, entry in enumerate(entries) if entry.student_id in ids}
    claimed = {entries[index].student_id for index in found}
    unclaimed = Counter(
        (label_key(member.label), bool(member.student_id))
        for member in members
        if member.student_id not in claimed
    )
    for index, entry in enumerate(entries):
        # Two with different IDs are two pupils, whatever their names.
        for has_id in (False,) if entry.student_id else (False, True):
            if index not in found and unclaimed[key := (label_key(entry.label), has_id)]:
                unclaimed[key] -= 1
                found.add(index)
    return found


def numbered(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A second Sam becomes "Sam (2)"."""
    used = {label.casefold() for label in taken}
    labels = []
    for name in names:
        label, numbers = name, count(2)
        while label.casefold() in used:
            label = f"{name} ({next(numbers)})"
        used.add(label.casefold())
        labels.append(label)
    return labels


def is_numbered(label: str) -> bool:
    return bool(_NUMBER.search(label))
