"""Fixing each week as it ended. Any number of processes may do it at once."""

from django.db import transaction
from django.db.models import DateField, ExpressionWrapper, F
from django.utils import timezone

from games.leagues.actions.houses import house_newcomers
from games.leagues.queries.entrants import entrants_of, is_in_table, name_to_keep
from games.leagues.queries.tables import places_by_points
from games.leagues.queries.weeks import members_in, nicknames, score_of
from games.models import Entrant, EntrantWeek, League, MemberWeek
from games.shared.locks import locked


def caught_up(league: League) -> League:
    """The league with every ended week closed. Whatever reads or changes one calls this first."""
    if league.is_of_houses and league.weeks_closed < league.weeks:
        house_newcomers(league)
    if league.weeks_closed >= league.weeks_ended:
        return league
    with transaction.atomic():
        league = locked(League, league.pk)
        while league.weeks_closed < league.weeks_ended:
            _close(league, league.weeks_closed + 1)
            league.weeks_closed += 1
        league.save(update_fields=["weeks_closed"])
    return league


def close_ended_weeks() -> None:
    next_close = ExpressionWrapper(F("starts_on") + (F("weeks_closed") + 1) * 7, DateField())
    unfinished = League.objects.filter(weeks_closed__lt=F("weeks")).alias(next_close=next_close)
    for league in unfinished.filter(next_close__lte=timezone.localdate()).order_by("pk"):
        caught_up(league)


def _close(league: League, week: int) -> None:
    league.entrants.filter(left_at=None, school_class=None, player=None).update(left_at=timezone.now())
    entrants = [each for each in entrants_of(league) if is_in_table(league, each)]
    members = members_in(league, week, entrants)
    scores = {pk: score_of(league, roll) for pk, roll in members.items()}
    places = places_by_points({pk: score.points for pk, score in scores.items()})
    EntrantWeek.objects.bulk_create(
        EntrantWeek(entrant_id=pk, week=week, place=places.get(pk), **score._asdict())
        for pk, score in scores.items()
    )
    known_as = nicknames(member for roll in members.values() for member in roll if member.rounds)
    MemberWeek.objects.bulk_create(
        MemberWeek(
            entrant_id=pk,
            week=week,
            pupil_id=member.pupil_id,
            player_id=member.player_id,
            nickname=known_as.get(member.pupil_id, ""),
            points=member.points,
            rounds=[each.points for each in member.rounds],
        )
        for pk, roll in members.items()
        for member in roll
        if member.rounds
    )
    for entrant in entrants:
        entrant.name = name_to_keep(league, entrant)
    Entrant.objects.bulk_update(entrants, ["name"])
