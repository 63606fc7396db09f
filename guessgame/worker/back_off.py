"""How long to wait before trying again."""

from collections.abc import Iterator


def growing_pauses(longest_seconds: int) -> Iterator[int]:
    seconds = 1
    while True:
        yield seconds
        seconds = min(2 * seconds, longest_seconds)
