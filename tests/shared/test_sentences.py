"""Sentences that have a form for each state, some of which few pages in the other tests reach."""

from types import SimpleNamespace as Having

import pytest
from games.lab.tags.codec_words import code_explained, where_they_part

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


@pytest.mark.parametrize(
    ("passage", "ending"),
    [
        (None, "Markov’s 12.3 bits, eight to a byte."),
        (Having(corpus=Having(is_starter=True)), "which the other end has not read."),
        (Having(corpus=Having(is_starter=False)), "not read, and with only the starter books to learn from."),
    ],
)
def test_the_codec_says_why_its_bytes_differ_from_the_price(passage, ending):
    assert code_explained("Markov", 12.34, passage).endswith(ending)


def test_a_damaged_message_is_told_where_it_strays():
    assert where_they_part("") == "This is not the message above."
    assert where_they_part("a").endswith(": they part after 1 letter.")
    assert where_they_part("an").endswith(": they part after 2 letters.")
