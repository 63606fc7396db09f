"""A first guess at which columns of a register hold the name, and which rows are pupils."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high

from games.accounts.rosters import plain_words
from games.classroom.registers import headings
from games.classroom.registers.cells import ADDRESS, is_capitalised, is_like_a_name, name_in
from games.classroom.registers.headings import Holds, what_it_holds
from games.classroom.registers.reading import Table

_LAST_HEADING_ROW = 30
_MOST = 2 / 3


@dataclass(frozen=True)
class Layout:
    table: Table

    @cached_property
    def heading_row(self) -> int | None:
        top = range(min(len(self.table), _LAST_HEADING_ROW))
        for is_heading in (self._names_its_parts, self._heads_names, self._is_unlike_the_rest):
            if (found := next(filter(is_heading, top), None)) is not None:
                return found
        return None

    @cached_property
    def headings(self) -> list[str]:
        return [""] * len(self.table[0]) if self.heading_row is None else self.table[self.heading_row]

    @cached_property
    def name_columns(self) -> list[int]:
        is_headed = any(holds not in (None, Holds.PUPIL) for holds in self._holds)
        return self._columns_by_heading() or ([] if is_headed else self._columns_by_content())

    def pupil_rows(self) -> list[int]:
        rows = []
        for index in range(self._first_row, len(self.table)):
            row = self.table[index]
            if self.heading_row is not None and self._repeats_a_name_heading(row):
                # The same headings begin a new page. Others begin another table, such as a meeting's log.
                if row != self.headings:
                    break
            elif self._is_pupil(row):
                rows.append(index)
        return rows

    def label(self, row: Sequence[str], columns: Collection[int]) -> str:
        """The given name comes first, where the headings say which it is."""
        ordered = sorted(columns, key=lambda column: (self._order[column], column))
        return " ".join(name for column in ordered if (name := name_in(row[column])))

    @cached_property
    def _holds(self) -> list[Holds | None]:
        return [what_it_holds(heading) for heading in self.headings]

    @cached_property
    def _order(self) -> list[int]:
        order: dict[Holds | None, int] = {Holds.GIVEN: 0, Holds.SURNAME: 2, Holds.SECOND_SURNAME: 3, None: 4}
        return [order.get(holds, 1) for holds in self._holds]

    @property
    def _first_row(self) -> int:
        if self.heading_row is not None:
            return self.heading_row + 1
        # Lone cells above a table are its title.
        return next(
            index for index, row in enumerate(self.table) if _filled(row) >= min(2, self._usual_width)
        )

    @cached_property
    def _usual_width(self) -> int:
        return median_high(map(_filled, self.table))

    @cached_property
    def _body(self) -> Table:
        """The rows that show what a column holds."""
        rows = self.table[self._first_row :]
        return [row for row in rows if not self._is_remark(row)] or rows

    def _names_its_parts(self, index: int) -> bool:
        return len({what_it_holds(cell) for cell in self.table[index]} - {None, Holds.PUPIL}) > 1

    def _heads_names(self, index: int) -> bool:
        row = self.table[index]
        if 2 * _filled(row) <= self._usual_width:
            return False
        for column, cell in enumerate(row):
            holds = what_it_holds(cell)
            # Or it is the role of a pupil in a list with no headings.
            if holds is Holds.PUPIL and self._is_over_names(index, column):
                return True
            if holds not in (None, Holds.PUPIL) and not self._continues_a_list(index, column):
                return True
        return False

    def _is_over_names(self, index: int, column: int) -> bool:
        below = [row[column] for row in self.table[index + 1 : index + _LAST_HEADING_ROW] if row[column]]
        return _mostly(is_like_a_name, below, 1 / 2) if below else index == column == 0

    def _continues_a_list(self, index: int, column: int) -> bool:
        """Last and Given are surnames too."""
        row, above = self.table[index], self.table[index - 1]
        is_alike = index > 0 and _filled(above) == _filled(row) > 1 and is_like_a_name(above[column])
        return is_alike and not any(map(headings.is_other_heading, row))

    def _is_unlike_the_rest(self, index: int) -> bool:
        """For headings in words that we do not know: they stand over addresses or numbers."""
        row, below = self.table[index], self.table[index + 1 :]
        is_first_full_row = _filled(row) > 1 and all(_filled(each) == 1 for each in self.table[:index])
        if not is_first_full_row or len(below) < 2 or any(map(_is_data, row)):
            return False
        return any(
            headings.is_other_heading(cell)
            or (cell and _mostly(_is_data, [each[column] for each in below], 1))
            for column, cell in enumerate(row)
        )

    def _columns_by_heading(self) -> list[int]:
        given, surname, second, full, name, pupil = map(self._best_column, Holds)
        part = _first(given, surname)
        if given is not None and surname is not None:
            columns = [given, surname, second]
        elif part is not None and name is not None and not self._includes(name, part):
            columns = [part, name, second]
        else:
            columns = [_first(full, name, pupil, part)]
        return [column for column in columns if column is not None]

    def _best_column(self, holds: Holds) -> int | None:
        """Of a legal and a preferred name, the preferred, unless it is not always given."""
        merits = {
            column: (filled, headings.is_preferred(self.headings[column]), -column)
            for column, each in enumerate(self._holds)
            if each is holds and (filled := sum(bool(name_in(cell)) for cell in self._cells(column)))
            if holds is not Holds.PUPIL or _mostly(is_like_a_name, self._cells(column), 1 / 2)
        }
        return max(merits, key=merits.__getitem__, default=None)

    def _includes(self, whole: int, part: int) -> bool:
        """Whether "Name" is all of the name, and the other column only says a part again."""
        if headings.is_preferred(self.headings[part]) and _mostly(_has_two_words, self._cells(whole)):
            return True
        repeats = [set(plain_words(row[part])) < set(plain_words(row[whole])) for row in self._body]
        return sum(repeats) >= _MOST * len(repeats)

    def _columns_by_content(self) -> list[int]:
        """At most two, side by side. A column too few is plain to see, and one too many may be a secret."""
        columns = range(len(self.headings))
        likely = [column for column in columns if self._is_of_names(column)]
        likely = [column for column in likely if _mostly(is_capitalised, self._cells(column))] or likely
        if not likely:
            filled = [column for column in columns if _mostly(name_in, self._cells(column), 1 / 2)]
            lettered = [column for column in filled if _mostly(_has_letters, self._cells(column))]
            return (lettered or filled)[:1]
        first = likely[0]
        has_more = first + 1 in likely and not _mostly(_has_two_words, self._cells(first))
        return [first, first + 1] if has_more else [first]

    def _is_of_names(self, column: int) -> bool:
        cells = self._cells(column)
        varies = len(cells) < 3 or len(set(cells)) > max(1, len(cells) / 4)
        return varies and _mostly(is_like_a_name, cells)

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self._body]

    def _repeats_a_name_heading(self, row: Sequence[str]) -> bool:
        return any(row[column] == self.headings[column] != "" for column in self.name_columns)

    def _is_pupil(self, row: Sequence[str]) -> bool:
        label = self.label(row, self.name_columns)
        is_staff = any(headings.is_staff_role(row[column]) for column in self._role_columns)
        return bool(label) and not (is_staff or headings.is_no_pupil(label) or self._is_remark(row))

    @cached_property
    def _role_columns(self) -> list[int]:
        return [
            column
            for column, heading in enumerate(self.headings)
            if headings.is_role_heading(heading)
            or (not heading and _mostly(headings.is_stock_word, self._cells(column)))
        ]

    def _is_remark(self, row: Sequence[str]) -> bool:
        """A title, a total or a footnote."""
        text = next(filter(None, row))
        if headings.is_no_pupil(text) or text.endswith(":"):
            return True
        if _filled(row) > 1:
            return 2 * _filled(row) <= self._usual_width and headings.is_like_a_title(text)
        is_stray = self._usual_width > 1 and not (text[0].isalpha() and is_like_a_name(text))
        return is_stray or headings.is_like_a_title(text) or what_it_holds(text) is not None


def _mostly(test: Callable[[str], object], cells: Sequence[str], share: float = _MOST) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _is_data(cell: str) -> bool:
    return bool(ADDRESS.search(cell)) or cell[:1].isdigit()


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in name_in(cell))


def _has_two_words(cell: str) -> bool:
    return " " in name_in(cell)
