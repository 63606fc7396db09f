"""A finished season as XLSX."""

from games.leagues.queries.entrants import entrants_of, names_for
from games.leagues.queries.honours import final_result, pupils_seasons
from games.leagues.queries.tables import Table
from games.models import EntrantWeek, League
from games.shared.workbooks import Column, Sheet, workbook

_NOTES = (
    "Each of a member's first three ranked rounds of a week earns 10 to 100 points, and 50 at par.",
    "A team's week is the mean of the best three quarters of its roll. Its season is the sum of its weeks.",
    "Weeks lists the teams that later left, and Table does not.",
    "Pupils holds only your own pupils. An empty week means that none of their rounds counted in it.",
    "A team's points in the final are the sum, over the rounds, of the mean of its pupils who played.",
    "Points reward taking part as well as skill, so they are not a grade.",
    "Names are your private labels. Do not show this workbook to the class, or to another teacher.",
)
_TEAM = Column("Team", 28)


def season_workbook(table: Table, teacher_id: int) -> bytes:
    league = table.league
    numbers = range(1, league.weeks + 1)
    weeks = [Column(f"Week {number}") for number in numbers]
    teams = Sheet(
        "Table",
        [_TEAM, Column("Place"), Column("Points"), Column("Weeks won"), *weeks],
        (
            [row.name, row.place, row.points, row.wins]
            + [row.weeks[number].points if number in row.weeks else None for number in numbers]
            for row in table.rows
        ),
    )
    who = [Column("Name", 26), Column("Nickname", 22), Column("Student ID", 14), _TEAM]
    pupils = Sheet(
        "Pupils",
        [*who, Column("Points"), Column("Rounds counted"), *weeks],
        (
            [
                each.name,
                each.nickname,
                each.student_id,
                each.team.name,
                each.points,
                each.rounds,
                *map(each.points_by_week.get, numbers),
            ]
            for each in pupils_seasons(table, teacher_id)
        ),
    )
    final = Sheet(
        "Final",
        [_TEAM, Column("Place"), Column("Points"), Column("Rounds played")],
        [(team.name, team.place, team.points, team.rounds) for team in final_result(league)],
    )
    return workbook([teams, _weeks(league), pupils, *([final] if final.rows else [])], _NOTES)


def _weeks(league: League) -> Sheet:
    names = names_for(league, list(entrants_of(league)), None)
    columns = (
        *(_TEAM, Column("Week", 8), Column("From", 12, "yyyy-mm-dd"), Column("To", 12, "yyyy-mm-dd")),
        *(Column("Place"), Column("Points"), Column("On the roll"), Column("Played")),
    )
    rows = (
        (
            *(names[each.entrant_id], each.week, league.first_day(each.week), league.last_day(each.week)),
            *(each.place, each.points, each.members, each.played),
        )
        for each in EntrantWeek.objects.filter(entrant__league=league).order_by("week", "-points", "entrant")
    )
    return Sheet("Weeks", columns, rows)
