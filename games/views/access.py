"""The checks that views open with. What is not the visitor's looks the same as what does not exist."""

from typing import TypeVar
from uuid import UUID

from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.models import Attempt, Competition, Seat
from games.queries.attempts import own_attempts
from games.queries.plans import own_competitions
from games.queries.rooms import seat_of
from guessgame.accounts.models import Player, SchoolClass
from guessgame.accounts.queries import current_player
from guessgame.core.rules.mode import Mode
from guessgame.core.rules.registry import DEFAULT_MODE, MODES

T = TypeVar("T")


def known_player(request: HttpRequest) -> Player:
    return found(current_player(request))


def teacher(request: HttpRequest) -> Player:
    player = known_player(request)
    return found(player if player.may_teach else None)


def own_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(teacher(request).classes, pk=class_id)


def own_competition(request: HttpRequest, competition_id: int) -> Competition:
    return get_object_or_404(own_competitions(teacher(request).pk), pk=competition_id)


def own_attempt(request: HttpRequest, attempt_id: UUID) -> Attempt:
    return get_object_or_404(own_attempts(known_player(request).pk), pk=attempt_id)


def own_seat(request: HttpRequest, code: str) -> Seat:
    return found(seat_of(known_player(request).pk, code))


def chosen_mode(fields: QueryDict) -> Mode:
    return found(MODES.get(fields.get("mode") or DEFAULT_MODE.key))


def found(thing: T | None) -> T:
    if thing is None:
        raise Http404
    return thing
