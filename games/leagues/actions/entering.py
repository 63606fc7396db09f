"""Entering a league and leaving it, and clearing a held round for it."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.models import Player, SchoolClass
from games.leagues.actions.leagues import check_unfinished
from games.leagues.queries.entrants import name_to_keep, present
from games.leagues.queries.members import running_members
from games.models import Entrant, League, LeagueRound
from games.shared.locks import locked

MOST_ENTRANTS = 200


def enter_class(league: League, school_class: SchoolClass) -> Entrant:
    return _enter(league, school_class.name, school_class=school_class)


def enter_player(league: League, player: Player) -> Entrant:
    return _enter(league, player.name, player=player)


def leave(league: League, entrant: Entrant, *, by_owner: bool = False) -> None:
    """The weeks that have ended keep it, and it has their points again if it comes back."""
    check_unfinished(league)
    if league.is_of_houses:
        raise Refusal("A house stays for the whole season. You can move its pupils to another.")
    league.entrants.filter(pk=entrant.pk, left_at=None).update(
        left_at=timezone.now(), was_removed=by_owner, name=name_to_keep(league, entrant)
    )


@transaction.atomic
def put_back(league: League, entrant: Entrant) -> None:
    _lock_for_one_more(league)
    league.entrants.filter(pk=entrant.pk, was_removed=True).update(left_at=None, was_removed=False)


def clear_for_league(league: League, entrant: Entrant, attempt_id: UUID) -> None:
    """It stays held everywhere else."""
    if not any(each.held_id == attempt_id for m in running_members(league, entrant) for each in m.rounds):
        raise Refusal("That round is not waiting any more. It has been cleared, or its week has ended.")
    LeagueRound.objects.update_or_create(league=league, attempt_id=attempt_id, defaults={"is_cleared": True})


@transaction.atomic
def _enter(league: League, name: str, **who: Player | SchoolClass) -> Entrant:
    locked(League, league.pk)
    earlier = league.entrants.filter(**who).order_by("pk")
    if entrant := earlier.filter(left_at=None).first():
        return entrant
    if earlier.filter(was_removed=True).exists():
        raise Refusal("The league’s owner removed {name}, and only they can undo that.", name=name)
    _lock_for_one_more(league)
    entrant = earlier.first() or Entrant(league=league, **who)
    entrant.name, entrant.left_at = name, None
    entrant.save()
    return entrant


def _lock_for_one_more(league: League) -> None:
    check_unfinished(locked(League, league.pk))
    if present(league.entrants.all()).count() >= MOST_ENTRANTS:
        raise Refusal("A league can have at most {most} entrants.", most=MOST_ENTRANTS)
