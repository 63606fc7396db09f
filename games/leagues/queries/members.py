"""The running week from inside one entrant: a player's own rounds, and a teacher's pupils."""

from dataclasses import dataclass
from math import isclose
from typing import NamedTuple

from corpora.text.languages import ENGLISH
from games.accounts.models import Pupil
from games.accounts.rosters import plain_words
from games.leagues.queries.entrants import name_of, played_for
from games.leagues.queries.weeks import CountedRound, Member, members_in, nicknames, score_of
from games.models import Attempt, Entrant, League
from games.play.queries.attempts import open_solo_attempt
from games.play.queries.passages import unseen_ranked_passage
from games.rules.registry import DEFAULT_MODE
from games.scoring.league import ROUNDS_A_WEEK


@dataclass(frozen=True)
class OwnWeek:
    team: str
    team_points: int
    member: Member
    has_older_round: bool  # Play resumes it first, and it earns nothing this week.
    is_out_of_passages: bool

    @property
    def rounds_left(self) -> int:
        return ROUNDS_A_WEEK - len(self.member.rounds)

    @property
    def unplayed(self) -> range:
        return range(self.rounds_left)

    @property
    def has_open_round(self) -> bool:
        return any(each.is_open for each in self.member.rounds)

    @property
    def has_held_round(self) -> bool:
        return any(each.held_id for each in self.member.rounds)

    def counted(self, attempt: Attempt) -> CountedRound | None:
        began = attempt.started_at.timestamp()
        return next(
            (each for each in self.member.rounds if isclose(each.began, began, rel_tol=0, abs_tol=1e-5)), None
        )


class Labelled(NamedTuple):
    label: str
    nickname: str
    member: Member


def running_members(league: League, entrant: Entrant) -> list[Member]:
    week = league.running_week
    return members_in(league, week, [entrant])[entrant.pk] if week else []


def own_week(league: League, player_id: int) -> OwnWeek | None:
    entrant = played_for(player_id).filter(league=league).select_related("player", "school_class").first()
    if entrant is None:
        return None
    members = running_members(league, entrant)
    place = Pupil.objects.filter(player=player_id, school_class=entrant.school_class_id).first()
    member = next((each for each in members if each.pupil_id == (place and place.main_id)), None)
    if member is None:
        return None
    unfinished = open_solo_attempt(player_id, DEFAULT_MODE.key)
    return OwnWeek(
        team=name_of(league, entrant),
        team_points=score_of(league, members).points,
        member=member,
        has_older_round=bool(unfinished) and not any(each.is_open for each in member.rounds),
        is_out_of_passages=not (
            unfinished or unseen_ranked_passage(player_id, DEFAULT_MODE.key, ENGLISH.code)
        ),
    )


def labelled_members(league: League, entrant: Entrant) -> list[Labelled]:
    """For the entrant's own teacher alone."""
    labels = dict(Pupil.with_removed.filter(school_class=entrant.school_class_id).values_list("pk", "label"))
    members = running_members(league, entrant)
    known_as = nicknames(members)
    rows = [
        Labelled(labels[each.pupil_id] or known_as[each.pupil_id], known_as[each.pupil_id], each)
        for each in members
        if each.pupil_id
    ]
    return sorted(rows, key=lambda row: plain_words(row.label))
