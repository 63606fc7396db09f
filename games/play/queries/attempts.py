"""Reading attempts. A player reaches only their own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Q, QuerySet

from corpora.prepared import Prepared, PreparedValues
from corpora.text.languages import ENGLISH
from games.models import Attempt, AttemptQuerySet, Guess, Round
from games.play.queries.rounds import puzzle_for, puzzle_of
from games.rules.game import State
from games.rules.moves import Kind, Move
from games.rules.puzzle import Puzzle

DEALT_BY_PLAY = Q(ranked=True) | Q(seat=None, daily=None, challenger=None, sentence=None, chose_corpus=False)


class Play(NamedTuple):
    attempt: Attempt
    puzzle: Puzzle
    state: State


def own_attempts(player_id: int) -> AttemptQuerySet:
    return Attempt.objects.filter(player=player_id).select_related("round")


def open_solo_attempt(player_id: int, mode_key: str, language_code: str = ENGLISH.code) -> Attempt | None:
    return _open_solo.first(player_id, mode_key, language_code)


@Prepared
def _open_solo(player_id: int, mode_key: str, language_code: str) -> QuerySet[Attempt]:
    unfinished = own_attempts(player_id).filter(
        DEALT_BY_PLAY, closed_at=None, round__mode=mode_key, round__passage__corpus__language=language_code
    )
    return unfinished.unscripted().order_by("-ranked", "started_at")[:1]


@Prepared
def attempts_with_texts(attempt_ids: list[UUID]) -> QuerySet[Attempt]:
    """Whoever's they are."""
    return Attempt.objects.filter(pk__in=attempt_ids).select_related("round__passage__corpus")


@Prepared
def attempts_with_rounds(attempt_ids: list[UUID]) -> QuerySet[Attempt]:
    """Whoever's they are."""
    return Attempt.objects.filter(pk__in=attempt_ids).select_related("round")


def claimed(read: Callable[[list[UUID]], list[Attempt]], claims: Sequence[tuple[UUID, int]]) -> list[Attempt]:
    """Each claim is an attempt and a player. Gives the attempts that are that player's."""
    made = set(claims)
    return [
        each for each in read([attempt_id for attempt_id, _ in made]) if (each.pk, each.player_id) in made
    ]


def open_contested_attempt(player_id: int) -> Attempt | None:
    """A ranked round or a daily that the player has begun and not finished."""
    return own_attempts(player_id).contested().filter(closed_at=None).order_by("-started_at").first()


def state_of(attempt: Attempt) -> State:
    return puzzle_for(attempt).game.replay(_moves([attempt.pk])[attempt.pk])


def states_of(round_: Round, attempt_ids: Iterable[UUID]) -> dict[UUID, State]:
    """Replay the stored guesses of some attempts at one round."""
    attempt_ids = list(attempt_ids)
    if round_.attempts.filter(script__isnull=False).exists():
        scripted = replayed(Attempt.objects.filter(pk__in=attempt_ids))
        return {attempt.pk: state for attempt, _, state in scripted}
    game, moves = puzzle_of(round_).game, _moves(attempt_ids)
    return {attempt_id: game.replay(moves[attempt_id]) for attempt_id in attempt_ids}


def replayed(attempts: QuerySet[Attempt]) -> list[Play]:
    """Attempts at any rounds, with the same queries however many."""
    return plays_of(attempts.prefetch_related("round"))


def plays_of(attempts: Iterable[Attempt], of_round: Callable[[Round], Puzzle] = puzzle_of) -> list[Play]:
    """The same, of attempts that were read with their rounds."""
    games = [(each, puzzle_for(each, of_round)) for each in attempts]
    moves = _moves([attempt.pk for attempt, _ in games])
    return [Play(attempt, puzzle, puzzle.game.replay(moves[attempt.pk])) for attempt, puzzle in games]


def _moves(attempt_ids: list[UUID]) -> dict[UUID, list[Move]]:
    moves: dict[UUID, list[Move]] = defaultdict(list)
    for attempt_id, *columns in _guesses(attempt_ids) if attempt_ids else ():
        moves[attempt_id] = list(map(_move, *columns))
    return moves


@lru_cache(maxsize=4096)
def _move(kind: str, value: str, confidence_percent: int | None) -> Move:
    return Move(Kind(kind), value, confidence_percent)


@PreparedValues
def _guesses(attempt_ids: list[UUID]) -> QuerySet[Any, Any]:
    """A row for each attempt, which is far quicker to read than one for each guess."""
    columns = {
        f"all_{name}": ArrayAgg(name, order_by="seq") for name in ("kind", "value", "confidence_percent")
    }
    stored = Guess.objects.filter(attempt__in=attempt_ids).values("attempt").annotate(**columns)
    return stored.values_list("attempt", *columns)
