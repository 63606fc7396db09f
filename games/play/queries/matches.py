"""Challenges that have been taken, as either of the two players sees them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet, prefetch_related_objects
from django.urls import reverse

from corpora.prepared import PreparedValues, any_of
from games.models import Answer, Attempt
from games.play.queries.attempts import attempts_with_texts
from games.play.queries.challenges import UNNAMED
from games.play.queries.strangers import hidden_from

MATCHES_SHOWN = 20


@dataclass(frozen=True)
class Match:
    mine: Attempt
    theirs: Attempt
    name: str
    is_my_challenge: bool
    is_put_off: bool
    taken_at: datetime

    @property
    def is_over(self) -> bool:
        return not self.is_put_off and self.mine.score is not None and self.theirs.score is not None

    @property
    def url(self) -> str | None:
        """None while there is only the friend to wait for."""
        if self.is_over:
            return side_by_side_url(self.mine, self.theirs)
        return None if self.is_my_challenge else reverse("challenge", args=[self.theirs.challenge_code])


def side_by_side_url(mine: Attempt, theirs: Attempt) -> str:
    return f"{mine.get_absolute_url()}?beside={theirs.challenge_code}"


def matches_of(player_id: int, limit: int = MATCHES_SHOWN) -> list[Match]:
    """Latest first."""
    if not _any_answer_of(player_id):
        return []
    return _matches(player_id, Q(challenge__player=player_id), Q(attempt__player=player_id), limit)


def matches_at(attempt: Attempt) -> list[Match]:
    if attempt.player_id is None or not _any_answer(attempt.pk):
        return []
    return _matches(attempt.player_id, Q(challenge=attempt), Q(attempt=attempt), MATCHES_SHOWN)


def rival_with_code(attempt: Attempt, code: str) -> Attempt | None:
    """Only someone whose challenge the attempt took, or who took its challenge."""
    if not code.isalnum():
        return None
    was_taken = Q(answers__attempt=attempt, answers__is_put_off=False)
    took = Q(challenges_taken__challenge=attempt, challenges_taken__is_put_off=False)
    return Attempt.objects.filter(was_taken | took, challenge_code=code).first()


# Most have none, and reading one takes five queries.
@PreparedValues
def _any_answer(attempt_id: UUID) -> QuerySet[Any, Any]:
    return any_of(Answer.objects.filter(Q(challenge=attempt_id) | Q(attempt=attempt_id)))


@PreparedValues
def _any_answer_of(player_id: int) -> QuerySet[Any, Any]:
    sides = (
        Answer.objects.filter(challenge__player=player_id),
        Answer.objects.filter(attempt__player=player_id),
    )
    return any_of(sides[0]).union(any_of(sides[1]), all=True)


def _matches(viewer_id: int, set_by_me: Q, taken_by_me: Q, limit: int) -> list[Match]:
    # A guest who answered an account's challenge may since have become that account.
    answers = Answer.objects.exclude(attempt__player=F("challenge__player")).order_by("-pk")
    # Apart, each uses its index.
    pairs = [(each, each.challenge_id, each.attempt_id) for each in answers.filter(set_by_me)[:limit]]
    pairs += [(each, each.attempt_id, each.challenge_id) for each in answers.filter(taken_by_me)[:limit]]
    attempts = attempts_with_texts([pk for _, *both in pairs for pk in both])
    prefetch_related_objects(attempts, "player")
    by_id = {each.pk: each for each in attempts}
    # One may have been deleted between the two reads.
    sides = [
        (each, by_id[mine], by_id[theirs]) for each, mine, theirs in pairs if by_id.keys() >= {mine, theirs}
    ]
    hidden = hidden_from(viewer_id, [theirs.player_id for _, _, theirs in sides]) if sides else set()
    matches = [
        Match(
            mine,
            theirs,
            theirs.player.name if theirs.player and theirs.player_id not in hidden else UNNAMED,
            is_my_challenge=answer.challenge_id == mine.pk,
            is_put_off=answer.is_put_off,
            taken_at=answer.taken_at,
        )
        for answer, mine, theirs in sides
    ]
    return sorted(matches, key=lambda match: match.taken_at, reverse=True)[:limit]
