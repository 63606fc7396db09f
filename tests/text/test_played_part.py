import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.played_part import excerpt, rest_of_sentence, split_printed

WORDS = st.lists(st.sampled_from(["The", "goat,", "didn’t", "“Go!”", "café.", "hat—and", "I"]), min_size=1)


@given(WORDS, st.data())
def test_the_played_part_is_just_the_symbols_that_were_guessed(words, data):
    printed = " ".join(words)
    text = fold(printed, ENGLISH).strip()
    symbols = data.draw(st.integers(0, len(text)))
    played, rest = split_printed(printed, symbols, ENGLISH)
    assert played + rest == printed
    assert fold(played, ENGLISH).lstrip() == text[:symbols]


@pytest.mark.parametrize(
    ("most", "before", "after"),
    [
        (200, "It rained. By the time the farmer came running,", "ts and a ticket. Nobody minded at all."),
        (70, "By the time the farmer came running,", "ts and a ticket."),
        (46, "…came running,", "ts and a ticket."),
        (30, "…running,", "ts…"),
        (0, "…", "ts…"),
    ],
)
def test_an_excerpt_is_cut_at_a_sentence_or_else_at_a_word(most, before, after):
    lead_in = "It rained. By the time the farmer came running,"
    printed = "it had eaten hats and a ticket. Nobody minded at all."
    assert excerpt(lead_in, printed, 15, ENGLISH, most) == (before, "it had eaten ha", after)


@pytest.mark.parametrize(
    ("symbols", "most", "rest"),
    [(9, 50, "ts and a ticket!”"), (24, 50, "!”"), (25, 50, "”"), (27, 50, "body minded"), (9, 10, "ts…")],
)
def test_what_unrolls_stops_where_the_sentence_does(symbols, most, rest):
    assert rest_of_sentence("“It ate hats and a ticket!” Nobody minded", symbols, ENGLISH, most) == rest
