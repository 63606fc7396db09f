"""Takes out the line numbers of a set text, which are told from its own numbers by their steady count."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MARGINS = (re.compile(r"^\s*\(?(\d{1,5})\)?(?=\s|$)"), re.compile(r"\s\(?(\d{1,5})\)?$"))
# By the step of the count. Footnotes and lists count in ones too, but seldom so far with a line each.
_SHORTEST_COUNTS = {1: 10, 2: 4, 3: 3, 4: 3, 5: 3, 10: 3}


class _Number(NamedTuple):
    value: int
    row: int  # Among the lines with words.
    line: int
    found: re.Match[str]


def without_line_numbers(lines: Sequence[str]) -> list[str | None]:
    """The same lines in the same places, with None for one that was only a line number."""
    kept: list[str | None] = list(lines)
    for numbers in _numbers_by_margin(lines):
        for step in _SHORTEST_COUNTS:
            for count in _counts(numbers, step):
                if _is_line_count(count, step):
                    for number in count:
                        kept[number.line] = _blanked(number.found)
    return kept


def _numbers_by_margin(lines: Sequence[str]) -> list[list[_Number]]:
    margins: list[list[_Number]] = [[] for _ in _MARGINS]
    row = 0
    for index, line in enumerate(lines):
        text = line.strip(" \t()")
        row += bool(text) and not text.isdecimal()
        if text[:1].isdecimal() or text[-1:].isdecimal():
            for numbers, margin in zip(margins, _MARGINS, strict=True):
                if found := margin.search(line):
                    numbers.append(_Number(int(found[1]), row, index, found))
    return margins


def _counts(numbers: list[_Number], step: int) -> Iterator[list[_Number]]:
    """Runs of numbers that rise by about as much as the lines between them."""
    awaiting: dict[int, list[_Number]] = {}
    for number in numbers:
        if number.value % step and number.value != 1:
            continue
        count = awaiting.pop(number.value, [])
        # Headings, speakers and running heads come between, uncounted.
        if count and not 0 <= _uncounted_lines(count[-1], number) <= step + 2:
            yield count
            count = []
        following = number.value - number.value % step + step
        yield awaiting.get(following, [])
        count.append(number)
        awaiting[following] = count
    yield from awaiting.values()


def _uncounted_lines(first: _Number, second: _Number) -> int:
    return (second.row - first.row) - (second.value - first.value)


def _is_line_count(count: list[_Number], step: int) -> bool:
    is_short_extract = [number.value for number in count] == [5, 10] and not _uncounted_lines(*count)
    return len(count) >= _SHORTEST_COUNTS[step] or is_short_extract


def _blanked(found: re.Match[str]) -> str | None:
    """Spaces take the number's place, so that the line is indented as its neighbours are."""
    line = found.string
    return (line[: found.start()] + " " * len(found[0]) + line[found.end() :]).rstrip() or None
