"""Recovery codes and invitation tokens. They are long and random, so a fast hash is enough to store them."""

import re
from hashlib import sha256

from django.utils.crypto import get_random_string

# No vowels, so no words; nothing that reads as another sign when copied by hand.
_SIGNS = "BCDFGHJKMNPQRTVWXZ346789"


def new_token() -> str:
    return "-".join(get_random_string(5, _SIGNS) for _ in range(4))


def token_hash(typed: str) -> str:
    return sha256(re.sub("[^A-Z0-9]", "", typed.upper()).encode()).hexdigest()
