"""What a finished season leaves: the final's result, and each team's and member's record."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q

from games.accounts.models import Pupil, classes_taught_by
from games.classroom.queries.classes import members_ever_of
from games.leagues.queries.tables import Row, Table
from games.models import Entrant, League, MemberWeek
from games.rooms.queries.finals import FinalStanding, final_standings


@dataclass
class MemberSeason:
    team: Row
    nickname: str
    label: str = ""  # Like the id, only ever filled in for the pupil's own teacher.
    student_id: str = ""
    points_by_week: dict[int, int] = field(default_factory=dict)
    rounds: int = 0

    @property
    def name(self) -> str:
        return self.label or self.nickname

    @property
    def points(self) -> int:
        return sum(self.points_by_week.values())

    def add(self, week: MemberWeek) -> None:
        self.points_by_week[week.week] = self.points_by_week.get(week.week, 0) + week.points
        self.rounds += len(week.rounds)


def final_result(league: League) -> list[FinalStanding]:
    """Nothing until the final has ended."""
    return [] if league.final and not league.final.ended_at else final_standings(league)


def teams_of(table: Table, player_id: int) -> list[Row]:
    """Those whose certificates the player hands out: all for the owner, and a teacher's own."""
    if table.league.owner_id == player_id:
        return table.rows
    return _taught(table, player_id)


def pupils_seasons(table: Table, teacher_id: int) -> list[MemberSeason]:
    """The teacher's own pupils alone: those who played, and those on a roll as the season ended."""
    league, rows = table.league, {row.entrant.pk: row for row in _taught(table, teacher_id)}
    played = defaultdict(list)
    for week in MemberWeek.objects.filter(entrant__in=rows).order_by("week"):
        played[week.pupil_id].append(week)
    housed = Entrant.housed.through.objects.filter(entrant__in=rows)
    house_of = dict(housed.values_list("pupil", "entrant"))
    entered = {row.entrant.school_class_id or 0: pk for pk, row in rows.items()}
    seasons = []
    for class_id, entrant_id in entered.items():
        for member in members_ever_of(class_id):
            weeks = [week for place in member.places for week in played[place.pk]]
            by_team: dict[int, list[MemberWeek]] = defaultdict(list)
            for week in weeks:
                by_team[week.entrant_id].append(week)
            team_id = house_of.get(member.pupil_id) if league.is_of_houses else entrant_id
            if team_id and not weeks and member.was_in_class(league.start_of(league.weeks + 1)):
                by_team[team_id] = []
            nickname = weeks[-1].nickname if weeks else member.nickname
            for team_id, own in by_team.items():
                seasons.append(
                    season := MemberSeason(rows[team_id], nickname, member.label, member.student_id)
                )
                for week in own:
                    season.add(week)
    return sorted(seasons, key=lambda each: each.team.name)


def own_seasons(table: Table, player_id: int) -> list[MemberSeason]:
    """One for each team that the player scored for."""
    rows = {row.entrant.pk: row for row in table.rows}
    places = [each.pk for own in Pupil.objects.filter(player=player_id) for each in own.with_merged()]
    weeks = MemberWeek.objects.filter(Q(player=player_id) | Q(pupil__in=places), entrant__in=rows)
    seasons: dict[int, MemberSeason] = {}
    for week in weeks.order_by("-week"):
        seasons.setdefault(week.entrant_id, MemberSeason(rows[week.entrant_id], week.nickname)).add(week)
    return list(seasons.values())


def _taught(table: Table, teacher_id: int) -> list[Row]:
    classes = ((row, row.entrant.school_class) for row in table.rows)
    taught = set(classes_taught_by(teacher_id))
    return [row for row, school_class in classes if school_class in taught]
