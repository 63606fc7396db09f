"""Opening a league, and what its owner can change."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.models import Player, SchoolClass
from games.accounts.tokens import new_class_code
from games.leagues.actions.houses import house_newcomers
from games.leagues.queries.entrants import is_others_record, present
from games.models import League, Plan
from games.shared.locks import locked

MOST_WEEKS = 40
MOST_OPEN_LEAGUES = 20  # For one owner.


@transaction.atomic
def open_league(
    owner: Player,
    kind: str,
    name: str,
    weeks: int,
    *,
    starts_next_week: bool = False,
    school_class: SchoolClass | None = None,
    houses: Sequence[str] = (),
) -> League:
    """Its first entrant is the owner, among friends, or else the class or its houses."""
    locked(Player, owner.pk)
    if owner.leagues.filter(weeks_closed__lt=F("weeks")).count() >= MOST_OPEN_LEAGUES:
        raise Refusal("You run {most} leagues, which is the most at one time.", most=MOST_OPEN_LEAGUES)
    today = timezone.localdate()
    monday = today - timedelta(days=today.weekday()) + timedelta(weeks=starts_next_week)
    league = owner.leagues.create(
        kind=kind, name=name, weeks=weeks, starts_on=monday, opened_at=timezone.now()
    )
    if league.is_among_friends:
        league.entrants.create(player=owner, name=owner.name)
    elif league.is_of_houses:
        for house in houses:
            league.entrants.create(school_class=school_class, name=house)
        house_newcomers(league)
    elif school_class:
        league.entrants.create(school_class=school_class, name=school_class.name)
    return league


def rename_league(league: League, name: str) -> None:
    check_unfinished(league)
    League.objects.filter(pk=league.pk).update(name=name)


def replace_code(league: League) -> None:
    League.objects.filter(pk=league.pk).update(code=new_class_code())


@transaction.atomic
def delete_league(league: League) -> None:
    if is_others_record(league):
        raise Refusal("Other entrants have results in this league, so it stays.")
    Plan.objects.filter(rooms__league=league).delete()
    league.delete()


def check_unfinished(league: League) -> None:
    if league.is_finished:
        raise Refusal("This season has finished, and stays as it ended.")


def pass_on_ownerless() -> None:
    """To whoever answers for the earliest entrant. A league with nobody left in it is deleted."""
    for league in League.objects.filter(owner=None):
        keepers = present(league.entrants.order_by("pk")).values_list("player", "school_class__teacher")
        if heir := keepers.first():
            League.objects.filter(pk=league.pk).update(owner=heir[0] or heir[1])
        else:
            league.delete()
