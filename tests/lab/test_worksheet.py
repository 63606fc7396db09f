from decimal import Decimal
from fractions import Fraction
from math import floor, log2

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, LANGUAGES
from games.lab.maths.worksheet import SPARE_WORDS, Worksheet
from games.rules.game import Game
from games.rules.moves import Kind, Move
from games.rules.registry import MODES

TEXT = "and found that the tide had carried the little boat out past the rocks"


def sheet_of(misses, text=TEXT[:30], unplayed=(), language=ENGLISH):
    """Plays of the text, one after another, with so many wrong guesses at each letter."""
    game, plays = Game(MODES["letters"], language, tuple(MODES["letters"].questions(text, []))), []
    for start in range(0, len(misses), len(text)):
        guesses = "".join(
            language.alphabet.replace(answer, "")[:count] + answer
            for answer, count in zip(text, misses[start:], strict=False)
        )
        plays.append(game.replay([Move(Kind.GUESS, guess) for guess in guesses]).turns)
    return Worksheet(game, plays, unplayed)


def by_hand(number, places):
    return Fraction(floor(Fraction(number) * 10**places + Fraction(1, 2)), 10**places)


def test_15_of_240_is_0_063_and_the_answers_follow_from_it():
    last = sheet_of([0] * 225 + [1] * 15).histogram[-1]
    assert (last.share, last.entropy_term) == (Decimal("0.063"), Decimal("0.251"))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([8, 16, 40, 80]).flatmap(lambda n: st.lists(st.integers(0, 6), min_size=n, max_size=n))
)
@example([0] + [1] * 7)
def test_every_answer_is_what_a_pupil_gets_from_the_printed_figures(misses):
    sheet = sheet_of(misses)
    shares = [by_hand(Fraction(row.count, len(misses)), 3) for row in sheet.histogram]
    costs = [Fraction(row.cost_bits) for row in sheet.histogram]
    assert [row.share for row in sheet.histogram] == shares
    assert sheet.class_score == sum(by_hand(q * bits, 3) for q, bits in zip(shares, costs, strict=True))
    spelling = by_hand(shares[-1] * Fraction(log2(22)), 3) if max(misses) >= 5 else 0
    bound = by_hand(sum(by_hand(q * Fraction(log2(1 / q)), 3) for q in shares) + spelling, 2)
    assert sheet.upper_bound == bound
    assert sheet.redundancy_percent == by_hand(100 * (1 - bound / Fraction("4.75")), 0)
    strip_bits = sum(row.count * Fraction(row.cost_bits) for row in sheet.tally)
    assert sheet.strip_score == by_hand(strip_bits / len(sheet.strip), 2)
    assert sheet.strip_hit_percent == by_hand(Fraction(100 * sheet.strip_hits, len(sheet.strip)), 0)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("left_over", ["nothing", "a word", "a refrain"])
def test_the_riddle_is_never_printed_in_another_question(language, left_over):
    text = fold("мороз и солнце день чудесный" if language.code == "ru" else TEXT[:30], language)
    unplayed = {"nothing": "", "a word": text.split()[0], "a refrain": text}[left_over]
    sheet = sheet_of([0] * len(text), text, [unplayed, ""], language)
    riddle = "".join(symbol for _, symbol in sheet.riddle)
    assert len(riddle) >= 12 and riddle not in text and not sheet.riddle_is_from_passage
    assert riddle in fold(SPARE_WORDS[language.code], language) and "-" in dict(sheet.riddle)
