"""Each person's part in each round of a report, from attempts and votes."""

from math import ceil

from django.db.models import BigIntegerField, Count, Exists, F, Min, OuterRef, Q
from django.db.models.functions import Coalesce, Substr

from games.classroom.queries.report_tables import Part, Person, RoundReport
from games.models import Attempt, Vote
from games.rooms.queries.standings import final_points
from games.scoring.race import places

# Nobody waits for a slow voter, so missing some symbols is no failing.
_SHARE_OF_VOTES_TO_FINISH = 0.5
_ATTEMPT_FIELDS = (
    *("round", "seat", "position", "symbols", "guess_count", "cost_bits"),
    *("score", "charged_symbols", "left_out", "seat__team", "half"),
)


def add_results(rounds: dict[int, RoundReport], people: dict[int, Person]) -> None:
    """Takes rounds by id, and people by seat."""
    _add_attempts(rounds, people)
    for report in rounds.values():
        _add_votes(report, people)
        _give_places(report)


def _add_attempts(rounds: dict[int, RoundReport], people: dict[int, Person]) -> None:
    """Of a pupil's two seats in a room, the one that got further counts."""
    started = Attempt.objects.filter(_took_part(), round__in=list(rounds), seat__is_simulated=False)
    for attempt in started.order_by("-position", "started_at").values_list(*_ATTEMPT_FIELDS, named=True):
        report = rounds[attempt.round]
        is_closed = attempt.score is not None
        finished = attempt.position >= report.round.length or (is_closed and not attempt.charged_symbols)
        score_so_far = attempt.cost_bits / attempt.symbols if attempt.symbols else None
        team = report.format.team_name(attempt.seat__team, attempt.half)
        result = Part(
            done=attempt.position,
            out_of=report.round.length,
            finished=finished,
            score=None if report.format.is_scripted else attempt.score if is_closed else score_so_far,
            points=_points(report, attempt.score, attempt.cost_bits, attempt.position),
            guesses=attempt.guess_count,
            team=(team or "") if report.format.ranks_teams else "",
        )
        if report.format.is_vote:
            report.crowd = result
            continue
        if not attempt.left_out:
            report.entries.append(result)
        if attempt.seat in people:
            report.results.setdefault(people[attempt.seat].id, result)


def _took_part() -> Q:
    """Someone who squeezed a text, and was sent one with no dash to restore, has done all that was asked."""
    guessed = Q(guess_count__gt=0)
    step_before = Attempt.objects.filter(
        guessed, seat=OuterRef("seat"), round__number=OuterRef("round__number") - 1
    )
    return guessed | Q(Q(script__answers=""), Exists(step_before))


def _points(report: RoundReport, final_score: float | None, cost_bits: float, position: int) -> int | None:
    if report.format.is_scripted:
        return None
    # A vote that is ended early is charged nothing.
    if final_score is None or report.format.is_vote:
        return round(report.game.points(cost_bits, position))
    return final_points(report.game, final_score)


def _add_votes(report: RoundReport, people: dict[int, Person]) -> None:
    if report.crowd is None:
        return
    # A vote on the symbol still in play is left out: whether it is right would give the symbol away.
    votes = Vote.objects.filter(round=report.round, position__lt=report.crowd.done, seat__removed=False)
    answer = Substr("round__passage__text", F("position") + 1, 1)
    # By child, since one who changed devices voted from two seats.
    child = Coalesce("seat__pupil__merged_into", "seat__pupil", -F("seat"), output_field=BigIntegerField())
    counted = votes.values_list(child).annotate(
        a_seat=Min("seat"),
        cast=Count("position", distinct=True),
        right=Count("position", Q(value=answer), distinct=True),
    )
    letters = report.crowd.done if report.round.closed_at else report.round.length
    needed = ceil(_SHARE_OF_VOTES_TO_FINISH * letters)
    for _, seat_id, cast, right in counted:
        if seat_id in people:
            report.results[people[seat_id].id] = Part(cast, needed, cast >= needed, votes_right=right)


def _give_places(report: RoundReport) -> None:
    if report.round.closed_at:
        scored = [result for result in report.entries if result.score is not None]
        for result, place in zip(scored, places([each.score or 0 for each in scored]), strict=True):
            result.place = place
