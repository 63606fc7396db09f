"""Challenges: a finished solo attempt, offered to whoever holds its link."""

from dataclasses import replace

from django.db.models import F, QuerySet

from games.models import Attempt
from games.queries.attempts import own_attempts, state_of
from guessgame.core.predictors.machines import Machine
from guessgame.core.rules.moves import Turn
from guessgame.core.rules.setting import Setting
from guessgame.core.text.rudeness import is_rude

ANSWERS_SHOWN = 20


def challenge_with_code(code: str) -> Attempt | None:
    finished = Attempt.objects.filter(closed_at__isnull=False, seat=None, position=F("round__length"))
    finished = finished.unscripted().filter(round__passage__corpus__is_public=True)
    return finished.filter(challenge_code=code).select_related("player", "round", "daily").first()


def attempt_answering(challenge: Attempt, player_id: int) -> Attempt | None:
    """The player's own go at the same game, however they came to it."""
    same_game = {
        f"round__{field}": getattr(challenge.round, field)
        for field in ("passage_id", "mode", "length", "guess_cap")
    }
    return own_attempts(player_id).unscripted().filter(seat=None, **same_game).order_by("started_at").first()


def answers_to(challenge: Attempt) -> QuerySet[Attempt]:
    finished = challenge.answers.filter(closed_at__isnull=False).select_related("player")
    return finished.order_by("score")[:ANSWERS_SHOWN]


def with_ghost(setting: Setting, ghost: Attempt) -> Setting:
    """The same game against a friend's recorded play."""
    name = ghost.player.name if ghost.player else "A friend"
    return replace(
        setting, opponent=Machine("ghost", name, "set this challenge"), ghost_turns=ghost_turns(ghost)
    )


def ghost_turns(ghost: Attempt) -> tuple[Turn, ...]:
    """In Words the tries are whatever the friend typed."""
    return tuple(
        replace(
            turn,
            tries=tuple(each._replace(value="…") if is_rude(each.value) else each for each in turn.tries),
        )
        for turn in state_of(ghost).turns
    )
