"""The three reading ages."""

from enum import IntEnum


class Difficulty(IntEnum):
    EASY = 1  # 9+
    MEDIUM = 2  # 12+
    HARD = 3  # 15+
