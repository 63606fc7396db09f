"""A stored round as a game that the rules can play."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from corpora.machines.registry import MACHINES
from corpora.models import MachinePlay, Passage
from corpora.prepared import PreparedValues, count_of
from corpora.queries import symbol_forecasts_for, word_forecasts_for
from corpora.text.languages import LANGUAGES
from games.models import Attempt, Par, Round
from games.rules.game import Game
from games.rules.mode import Mode
from games.rules.puzzle import PlayedPassage, Puzzle
from games.rules.registry import MODES_BY_VERSION
from games.rules.script import scripted_puzzle


def mode_of(round_: Round) -> Mode:
    """With the prices that it was played at."""
    return MODES_BY_VERSION[round_.rules_version][round_.mode]


def same_game(round_: Round) -> dict[str, Any]:
    """The fields in which two rounds must agree for their scores to be comparable."""
    return {
        name: getattr(round_, name) for name in ("passage_id", "mode", "length", "guess_cap", "rules_version")
    }


def par_key(round_: Round) -> dict[str, Any]:
    """The same, as a par stores it."""
    return same_game(round_) | {"guess_cap": round_.guess_cap or 0}


def par_id_of(round_: Round) -> int | None:
    """None until someone has closed a solo round of that game."""
    key = par_key(round_)
    return _par_id.first(key.pop("passage_id"), **key)


@PreparedValues
def _par_id(passage_id: int, **rules: Any) -> QuerySet[Any, int]:
    return Par.objects.filter(passage=passage_id, **rules).values_list("pk", flat=True)


def game_of(round_: Round) -> Game:
    """Enough to count points by. It loads no machine's play."""
    passage = round_.passage
    words, language = tuple(passage.word_bits), passage.corpus.language
    return _game(mode_of(round_), language, passage.text, words, round_.length, round_.guess_cap)


@lru_cache(maxsize=256)
def _game(
    mode: Mode, language: str, text: str, word_bits: tuple[float, ...], length: int, guess_cap: int | None
) -> Game:
    return Game(mode, LANGUAGES[language], tuple(mode.questions(text, word_bits)[:length]), guess_cap)


def points_of(attempt: Attempt) -> int:
    """Of a closed attempt on its round's passage, with what it was charged."""
    return round(game_of(attempt.round).points(sum(attempt.costs), len(attempt.costs)))


def puzzle_of(round_: Round) -> Puzzle:
    """Good for play. It may lack a machine that played the passage after the round began."""
    return _puzzle(round_)


def puzzle_for(attempt: Attempt, of_round: Callable[[Round], Puzzle] = puzzle_of) -> Puzzle:
    """An attempt with a script has a game of its own. Any other plays its round's."""
    if attempt.script:
        return scripted_puzzle(attempt.script, mode_of(attempt.round))
    return of_round(attempt.round)


def puzzle_with_latest_machines(round_: Round) -> Puzzle:
    game = (round_.passage_id, mode_of(round_), round_.opponent, round_.length, round_.guess_cap)
    return _shared_puzzle(*game, _plays_stored.first(round_.passage_id))


def played_passage(passage: Passage) -> PlayedPassage:
    language = LANGUAGES[passage.corpus.language]
    of_symbols = {
        key: stored.unpack(language.alphabet) for key, stored in symbol_forecasts_for(passage).items()
    }
    of_words = word_forecasts_for(passage)
    return PlayedPassage(
        language,
        passage.lead_in,
        passage.text,
        passage.word_bits,
        of_symbols,
        of_words,
        passage.is_model_written,
        passage.printed_text,
    )


@lru_cache(maxsize=1024)  # Keyed by the round's id. What a round plays never changes.
def _puzzle(round_: Round) -> Puzzle:
    return puzzle_with_latest_machines(round_)


@PreparedValues
def _plays_stored(passage_id: int) -> QuerySet[Any, int]:
    return count_of(MachinePlay.objects.filter(passage=passage_id))


# Rounds of one game share a puzzle. A machine's play is only ever added, so their number tells a stale one.
@lru_cache(maxsize=256)
def _shared_puzzle(
    passage_id: int, mode: Mode, opponent: str, length: int, guess_cap: int | None, _plays: int | None
) -> Puzzle:
    passage = Passage.objects.select_related("corpus").get(pk=passage_id)
    return played_passage(passage).puzzle(mode, MACHINES[opponent], length, guess_cap)
