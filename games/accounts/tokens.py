"""Codes that people copy by hand."""

import re
import unicodedata
from hashlib import sha256
from secrets import SystemRandom

from django.utils.crypto import get_random_string

# No vowels, so no words; nothing that reads as another sign when copied by hand.
_LETTERS = "BCDFGHJKMNPQRTVWXZ"
_SIGNS = _LETTERS + "346789"


def new_token() -> str:
    return "-".join(get_random_string(5, _SIGNS) for _ in range(4))


def new_class_code() -> str:
    """For a card or a join link. At 45 bits it needs no throttle, which a whole school would share."""
    return get_random_string(10, _SIGNS)


def new_room_code(half_length: int = 3) -> str:
    """Letters, then digits, so 2 cannot be Z. All differ, since a run can be an unwelcome acronym."""
    chance = SystemRandom()
    return "".join(chance.sample(_LETTERS, half_length) + chance.sample("23456789", half_length))


def bare_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())


def token_hash(typed: str) -> str:
    """A token is long and random, so a fast hash is enough."""
    return sha256(bare_code(typed).encode()).hexdigest()
