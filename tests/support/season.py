"""A league of two teachers' classes, with weeks that have ended."""

from datetime import timedelta

from django.utils import timezone

from games.classroom.actions.classes import add_pupils
from games.models import League
from tests.support.teacher import Teacher


def league_of(owner, classes, weeks=2, weeks_ago=0, kind="classes"):
    today = timezone.localdate()
    league = League.objects.create(
        name="Spring Cup",
        kind=kind,
        owner=owner,
        opened_at=timezone.now() - timedelta(weeks=weeks_ago),
        starts_on=today - timedelta(days=today.weekday(), weeks=weeks_ago),
        weeks=weeks,
        weeks_closed=min(weeks, weeks_ago),
    )
    for school_class in classes:
        league.entrants.create(school_class=school_class, name=school_class.name)
    return league


def record_week(entrant, week, points, place, members=()):
    """`members` pairs pupils with their rounds' points."""
    entrant.results.create(week=week, points=points, place=place, members=4, played=len(members))
    for pupil, rounds in members:
        entrant.member_results.create(
            week=week,
            pupil=pupil,
            player=pupil.player,
            nickname=pupil.player.name,
            points=sum(rounds),
            rounds=rounds,
        )


class TwoSchools:
    """Both classes are called Year 9."""

    def __init__(self, **season):
        self.host, self.visitor = Teacher("Ms Host"), Teacher("Mr Visitor")
        self.at_home = add_pupils(self.host.school_class, ["Home Label A", "Home Label B"])
        self.away = add_pupils(self.visitor.school_class, ["Away Label A", "=Away Label B"])
        self.league = league_of(
            self.host.player, [self.host.school_class, self.visitor.school_class], **season
        )
        self.entrants = list(self.league.entrants.order_by("pk"))
        self.page = self.league.get_absolute_url()
