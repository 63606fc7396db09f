"""Codes that people copy by hand. They are long and random, so a fast hash is enough to store one."""

import re
from hashlib import sha256

from django.utils.crypto import get_random_string

# No vowels, so no words; nothing that reads as another sign when copied by hand.
_SIGNS = "BCDFGHJKMNPQRTVWXZ346789"


def new_token() -> str:
    return "-".join(get_random_string(5, _SIGNS) for _ in range(4))


def new_class_code() -> str:
    """For a card or a join link. At 45 bits it needs no throttle, which a whole school would share."""
    return get_random_string(10, _SIGNS)


def bare_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", typed.upper())


def token_hash(typed: str) -> str:
    return sha256(bare_code(typed).encode()).hexdigest()
