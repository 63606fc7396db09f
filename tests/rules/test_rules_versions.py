"""Stored rounds are replayed from their guesses, so a released version's prices can never change."""

from itertools import product

import pytest

from corpora.text.languages import LANGUAGES
from games.rules.game import Game
from games.rules.mode import Question
from games.rules.moves import Kind, Move
from games.rules.registry import MODES, MODES_BY_VERSION, RULES_VERSION

CODES = ("en", "de", "fr", "es", "ru")
# Add a line for a new version or a new mode. Never change one.
PRICE_CHECKSUMS = {
    (1, "letters"): 51240.960629,
    (1, "words"): 6102.867520,
    (1, "betty"): 1440.229443,
    (1, "bets"): 30357.676215,
}


def price_checksum(mode):
    """A weighted sum of what every way of leaving a question costs, in the released languages."""
    prices = []
    for code in CODES:
        language = LANGUAGES[code]
        for answer, confidence in product(language.alphabet[::6], mode.confidences_percent or (None,)):
            game = Game(mode, language, (Question(answer, unaided_bits=9.5),))
            wrong = [Move(Kind.GUESS, each, confidence) for each in language.alphabet if each != answer]
            endings = (Move(Kind.GUESS, answer, confidence), Move(Kind.GIVE_UP))
            plays = [[*wrong[:misses], end] for misses in range(game.max_tries) for end in endings]
            if game.max_tries <= len(wrong):
                plays.append(wrong[: game.max_tries])
            prices += [game.replay(moves).cost_bits for moves in plays]
    return sum(price * (1 + index % 7) for index, price in enumerate(prices))


@pytest.mark.parametrize(("version", "key"), PRICE_CHECKSUMS)
def test_a_price_changes_only_with_a_new_version(version, key):
    checksum = price_checksum(MODES_BY_VERSION[version][key])
    assert checksum == pytest.approx(PRICE_CHECKSUMS[version, key], abs=1e-5)


def test_new_rounds_are_played_by_the_latest_version_whose_prices_are_pinned():
    assert MODES_BY_VERSION[RULES_VERSION] is MODES
    assert {version for version, _ in PRICE_CHECKSUMS} == set(MODES_BY_VERSION)
