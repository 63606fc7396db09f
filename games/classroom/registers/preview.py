"""What a register would add to a class, given the teacher's ticks. Nothing of it is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from corpora.errors import Refusal
from games.accounts.models import MAX_STUDENT_ID_LENGTH
from games.accounts.rosters import LONGEST_NAME, Entry, already_listed, label_key, numbered
from games.classroom.registers.cells import name_in
from games.classroom.registers.layout import Layout
from games.classroom.registers.reading import MAX_NAMES, Table


class Column(NamedTuple):
    number: int
    heading: str
    is_ticked: bool
    is_student_id: bool


class Line(NamedTuple):
    number: int
    cells: list[tuple[str, bool]]  # Each with whether it would be stored.
    is_ticked: bool
    label: str
    note: str


@dataclass(frozen=True)
class Preview:
    layout: Layout
    members: Sequence[Entry]
    name_columns: frozenset[int]
    rows: frozenset[int]
    id_column: int | None = None

    @classmethod
    def guessed(cls, table: Table, members: Sequence[Entry]) -> Self:
        if not any(name_in(cell) for row in table for cell in row):
            raise Refusal("There are no names here. Put one on each line, not an e-mail address.")
        layout = Layout(table)
        if layout.heading_row == 0 and len(table) == 1:
            raise Refusal("There are no names here, only headings.")
        guess = cls(layout, members, frozenset(layout.name_columns), frozenset(layout.pupil_rows()))
        return guess.since(frozenset())

    def since(self, known_to_be_in_class: frozenset[int]) -> Self:
        """Untick those who turn out to be in the class, and tick those who turn out not to be."""
        now = self.in_class
        return replace(self, rows=(self.rows | known_to_be_in_class - now) - (now - known_to_be_in_class))

    @cached_property
    def in_class(self) -> frozenset[int]:
        named = [index for index, entry in enumerate(self._entries) if entry.label]
        found = already_listed([self._entries[index] for index in named], self.members)
        return frozenset(named[each] for each in found)

    @cached_property
    def cards(self) -> dict[int, Entry]:
        """By row."""
        chosen = {row: self._entries[row] for row in sorted(self.rows) if self._entries[row].label}
        labels = numbered((each.label for each in chosen.values()), (each.label for each in self.members))
        return {row: chosen[row]._replace(label=label) for row, label in zip(chosen, labels, strict=True)}

    @cached_property
    def new_ids(self) -> dict[int, Entry]:
        """By row, for pupils who were added without one. Namesakes get none, lest they be swapped."""
        entries = {row: self._entries[row] for row in self.in_class - self.rows}
        names = Counter(label_key(each.label) for each in (*self._entries, *self.members))
        ids = Counter(each.student_id for each in (*self._entries, *self.members))
        without = {label_key(each.label): each for each in self.members if not each.student_id}
        return {
            row: without[key]._replace(student_id=student_id)
            for row, (label, student_id) in entries.items()
            if (key := label_key(label)) in without and names[key] == 2
            if student_id and ids[student_id] == 1 and not self._fault(row)
        }

    @property
    def problem(self) -> str:
        """Why the cards cannot be made, if they cannot."""
        if not self.name_columns:
            return _("Tick the column or columns that hold the name.")
        if not self.cards and not self.new_ids:
            return _("Nobody here is new to the class.") if self.in_class else _("Tick at least one pupil.")
        if len(self.cards) > MAX_NAMES:
            return _("Too many are ticked: {ticked}. Add at most {most} at a time.").format(
                ticked=len(self.cards), most=MAX_NAMES
            )
        for row in self.cards:
            if fault := self._fault(row):
                return _("Row {number}: {problem}.").format(number=row + 1, problem=fault)
        return ""

    @property
    def columns(self) -> list[Column]:
        return [
            Column(
                index,
                heading or _("Column {number}").format(number=index + 1),
                index in self.name_columns,
                index == self.id_column,
            )
            for index, heading in enumerate(self.layout.headings)
        ]

    @property
    def lines(self) -> list[Line]:
        """The headings' row too, in case it is really a pupil's."""
        stored = {row: {self.id_column} for row in self.new_ids}
        stored |= {row: {*self.name_columns, self.id_column} for row in self.cards}
        return [
            Line(
                number=index,
                cells=[(cell, column in stored.get(index, ())) for column, cell in enumerate(row)],
                is_ticked=index in self.rows,
                label=self.cards[index].label if index in self.cards else "",
                note=self._note(index),
            )
            for index, row in enumerate(self.layout.table)
        ]

    @cached_property
    def _entries(self) -> list[Entry]:
        ids = ["" if self.id_column is None else row[self.id_column] for row in self.layout.table]
        labels = [self.layout.label(row, self.name_columns) for row in self.layout.table]
        return list(map(Entry, labels, ids))

    def _note(self, row: int) -> str:
        if row in self.new_ids:
            return _("Already in the class, and gets this ID")
        if row not in self.rows:
            return _("Already in the class") if row in self.in_class else _("No card")
        if row not in self.cards:
            return _("No name, so no card")
        return self._fault(row) or (_("A second pupil of this name") if row in self.in_class else "")

    def _fault(self, row: int) -> str:
        label, student_id = self._entries[row]
        if len(label) > LONGEST_NAME:
            return _("The name has more than {most} characters").format(most=LONGEST_NAME)
        if len(student_id) > MAX_STUDENT_ID_LENGTH:
            return _("The ID has more than {most} characters").format(most=MAX_STUDENT_ID_LENGTH)
        return ""
