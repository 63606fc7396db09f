"""A guest's leagues, when they sign in to an account and bring their history."""

from django.db.models import F, Q
from django.utils import timezone

from games.leagues.queries.entrants import played_for
from games.models import Attempt, Entrant, League, LeagueRound, MemberWeek


def carry_leagues_over(guest_id: int, account_id: int) -> None:
    """Before the guest's rounds are unranked. They still count here, so signing in gives no fresh start."""
    unfinished = League.objects.filter(weeks_closed__lt=F("weeks"))
    for league in unfinished.filter(pk__in=played_for(guest_id).values("league")):
        since = league.start_of(league.weeks_closed + 1)
        for attempt in Attempt.objects.filter(player=guest_id, ranked=True, started_at__gte=since):
            LeagueRound.objects.update_or_create(
                league=league, attempt=attempt, defaults={"is_carried": True}
            )
    # In a league that has both, the account's own entry is the one that goes on.
    own = Entrant.objects.filter(
        Q(left_at=None) | Q(was_removed=True), player=account_id, league__in=unfinished
    )
    entries = Entrant.objects.filter(player=guest_id)
    entries.filter(league__in=own.values("league")).update(left_at=timezone.now(), was_removed=False)
    entries.update(player=account_id)
    MemberWeek.objects.filter(player=guest_id).update(player=account_id)
    League.objects.filter(owner=guest_id).update(owner=account_id)
