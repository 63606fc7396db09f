"""Russian books print the letter YO with or without its dots, as they please."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.text.languages import RUSSIAN, SPANISH
from games.rules.game import Game, State
from games.rules.mode import Question
from games.rules.moves import Kind, Move
from games.rules.registry import MODES

YO, YE = "ё", "\N{CYRILLIC SMALL LETTER IE}"


def game_of(answers, mode="letters", language=RUSSIAN):
    return Game(MODES[mode], language, tuple(map(Question, answers)))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("printed", "typed"), [(YO, YE), (YE, YO)])
def test_either_spelling_is_as_right_as_the_printed_one(mode, printed, typed):
    game, confidence = game_of([printed], mode), max(MODES[mode].confidences_percent, default=None)
    state = game.play(State(), Move(Kind.GUESS, typed, confidence))
    assert state.last_was_right
    assert state == game.play(State(), Move(Kind.GUESS, printed, confidence))


def test_a_letter_with_a_key_of_its_own_is_still_told_apart():
    assert game_of("ñ", language=SPANISH).play(State(), Move(Kind.GUESS, "n")).misses


def test_a_miss_stored_when_the_two_were_told_apart_stays_a_miss():
    [turn] = game_of(YO).replay([Move(Kind.GUESS, YE), Move(Kind.GUESS, YO)]).turns
    assert (turn.misses, turn.found) == (1, True)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(f"{YO}{YE}ж", min_size=1, max_size=5), st.text(f"{YO}{YE}ж", max_size=12))
def test_what_is_stored_replays_to_what_was_played(text, typed):
    game, state = game_of(text), State()
    for letter in typed:
        if isinstance(after := game.play(state, Move(Kind.GUESS, letter)), State):
            state = after
    assert game.replay(state.moves) == state
