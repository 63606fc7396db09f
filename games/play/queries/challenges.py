"""Challenges: a finished solo attempt, offered to whoever holds its link."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, cast

from django.db.models import F
from django.utils.translation import gettext_lazy

from corpora.machines.kinds import Machine
from corpora.models import Passage
from corpora.text.rudeness import is_rude
from games.models import Answer, Attempt, Exposure, Room
from games.play.queries.attempts import own_attempts, state_of
from games.play.queries.rounds import same_game
from games.play.queries.strangers import hidden_from
from games.rules.moves import Move, Turn
from games.rules.puzzle import Puzzle

UNNAMED = cast(str, gettext_lazy("A friend"))


class Way(Enum):
    """How a player can come to stand beside a challenge."""

    FRESH = auto()
    DAILY = auto()
    IN_PLACE_OF = auto()  # Of a round in another mode, dealt on this passage and never touched.
    CARRY_ON = auto()
    COMPARE = auto()
    REPLAY = auto()
    FINISH_FIRST = auto()  # Or the challenge would be a free look at a round that counts.
    WITHDRAWN = auto()


class Approach(NamedTuple):
    way: Way
    attempt: Attempt | None = None


def challenge_with_code(code: str) -> Attempt | None:
    finished = Attempt.objects.filter(closed_at__isnull=False, seat=None, position=F("round__length"))
    finished = finished.unscripted().filter(round__passage__corpus__is_public=True)
    finished = finished.exclude(round__passage__pool=Passage.Pool.ARENA)
    return finished.filter(challenge_code=code).select_related("player", "round__passage", "daily").first()


def attempt_answering(challenge: Attempt, player_id: int) -> Attempt | None:
    """Once the player has taken the challenge."""
    answers = Answer.objects.filter(challenge=challenge, attempt__player=player_id, is_put_off=False)
    answer = answers.select_related("attempt").order_by("pk").first()
    return answer.attempt if answer else None


def approach_to(challenge: Attempt, player_id: int | None) -> Approach:
    """A first go at the same game is the fair one to compare, however the player came to it."""
    passage = challenge.round.passage
    own = _attempts_on(passage.pk, player_id) if player_id else []
    answering = attempt_answering(challenge, player_id) if player_id else None
    if same := answering or next((each for each in own if _can_answer(each, challenge)), None):
        return Approach(Way.COMPARE if same.closed_at else Way.CARRY_ON, same)
    if passage.hidden:
        return Approach(Way.WITHDRAWN)
    if counting := next((each for each in own if each.is_contested and not each.closed_at), None):
        is_untouched = counting.first_sight and not (
            counting.guess_count or counting.challenger_id or counting.daily_id
        )
        return Approach(Way.IN_PLACE_OF if is_untouched else Way.FINISH_FIRST, counting)
    if challenge.daily_id and not any(each.daily_id for each in own):
        return Approach(Way.DAILY)
    has_seen = player_id and Exposure.objects.filter(player=player_id, passage=passage).exists()
    return Approach(Way.REPLAY if has_seen else Way.FRESH)


def name_shown(attempt: Attempt, viewer_id: int | None) -> str:
    if attempt.player is None or hidden_from(viewer_id, [attempt.player_id]):
        return UNNAMED
    return attempt.player.name


def with_challenger(puzzle: Puzzle, challenger: Attempt, viewer_id: int) -> Puzzle:
    """The same game against a friend's recorded play."""
    opponent = Machine("challenger", name_shown(challenger, viewer_id), "", face="person")
    return replace(puzzle, opponent=opponent, challenger_turns=challenger_turns(challenger))


def challenger_turns(challenger: Attempt) -> tuple[Turn, ...]:
    """In Words the tries are whatever the friend typed."""
    turns = state_of(challenger).turns
    return tuple(replace(turn, tries=tuple(map(_fit_to_show, turn.tries))) for turn in turns)


def _fit_to_show(move: Move) -> Move:
    return move._replace(value="…") if is_rude(move.value) else move


def _attempts_on(passage_id: int, player_id: int) -> list[Attempt]:
    # Homework is the teacher's record, and has pages of its own.
    own = own_attempts(player_id).unscripted().exclude(round__room__kind__in=Room.SELF_PACED)
    return list(own.filter(round__passage=passage_id).order_by("started_at"))


def _can_answer(attempt: Attempt, challenge: Attempt) -> bool:
    is_whole = attempt.position == attempt.round.length
    can_be_finished = attempt.closed_at is None and attempt.seat_id is None
    is_usable = is_whole if attempt.closed_at else can_be_finished
    return is_usable and same_game(attempt.round) == same_game(challenge.round)


ghost_turns = challenger_turns
