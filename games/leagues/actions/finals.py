"""Opening a league's live final."""

from django.db import transaction
from django.utils.translation import gettext as _

from corpora.errors import Refusal
from games.classroom.actions.plans import add_stage
from games.leagues.queries.entrants import present
from games.models import League, Plan, PlannedRound, Room
from games.rooms.actions.rooms import create_room
from games.rooms.formats.final import Final
from games.rules.registry import DEFAULT_MODE
from games.shared.locks import locked

ROUND_LENGTHS = (30, 60, 60)
GUESS_CAP = 5
_LONGEST_TITLE = 80


@transaction.atomic
def open_final(league: League, difficulty: int) -> Room:
    """One that is on is resumed, and one that ended before anyone scored is replaced."""
    league = locked(League, league.pk)
    if league.final and not league.final.ended_at:
        return league.final
    if league.is_among_friends or league.owner is None:
        raise Refusal("Only a league of classes or houses has a final.")
    if league.final_teams.filter(rounds__gt=0).exists():
        raise Refusal("The final has been played, and its result stands.")
    if present(league.entrants.all()).count() < 2:
        raise Refusal("A final needs at least two teams.")
    Plan.objects.filter(rooms__league=league).delete()
    league.final_teams.all().delete()
    title = _("{league}: the final").format(league=league.name)
    plan = Plan.objects.create(teacher=league.owner, title=title[:_LONGEST_TITLE])
    league.final = room = create_room(kind=Room.Kind.FINAL, plan=plan, host=league.owner)
    # First, so that the passages drawn are those that fewest of the league's pupils have seen.
    league.save(update_fields=["final"])
    settings = {"format": Final.key, "mode": DEFAULT_MODE.key, "guess_cap": GUESS_CAP}
    for length in ROUND_LENGTHS:
        add_stage(plan, PlannedRound(length=length, difficulty=difficulty, **settings))
    return room
