"""Sentences that have a form for each state, some of which few pages in the other tests reach."""

import pytest

from corpora.machines.registry import SIMPLEST_MACHINE
from games.boards.queries.leaderboards import BoardRow
from games.boards.tags.board_words import row_note


@pytest.mark.parametrize(
    ("place", "symbols", "machine", "note"),
    [
        (None, 9000, SIMPLEST_MACHINE, "Rated on every ranked round ever played here"),
        (1, 9000, None, "9,000 letters"),
        (1, 60, None, "60 letters · provisional"),
    ],
)
def test_the_note_under_a_name_on_the_leaderboard(place, symbols, machine, note):
    assert row_note(BoardRow(place, "Ada", False, 0.1, symbols, None, machine)) == note
