"""The sentences that sum up a result or a challenge. Each is true for someone who did nothing."""

from django import template
from django.contrib.humanize.templatetags.humanize import apnumber, intcomma
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from games.models import Attempt
from games.play.queries.ladder import Climb
from games.play.queries.matches import Match
from games.play.queries.results import Crowd, Result
from games.play.queries.rounds import points_of
from games.play.tags.result_views import is_win
from games.scoring.race import places

register = template.Library()


@register.simple_tag
def verdict(result: Result, crowd: Crowd | None, climb: Climb | None) -> str:
    attempt = result.attempt
    if not result.you.has_played:
        return (
            "You skipped this round without a guess."
            if attempt.is_skipped
            else "The round ended before you played."
        )
    if attempt.is_skipped and not result.you.turns:
        return f"You skipped this round at its first {result.game.mode.unit}."
    if result.unreached:
        reached = f"{len(result.you.turns)} of {len(result.game.questions)} {result.game.mode.unit}s"
        return f"You stopped after {reached}." if attempt.is_skipped else f"The round ended after {reached}."
    if result.rival and result.rival_attempt:
        return _who_won(attempt, result.rival_attempt, result.rival.name)
    if result.program:
        return _against_program(result.program.name, result.program.points - result.you.points)
    if climb:
        return _for_the_rung(result, climb)
    if crowd and crowd.is_small and crowd.beaten:
        return f"You beat {crowd.beaten} of {crowd.players} other player{pluralize(crowd.players)}."
    if crowd and crowd.beaten_percent:
        return f"Better than {crowd.beaten_percent}% of players."
    return _against_machines(result)


@register.simple_tag
def play_on(result: Result, climb: Climb | None) -> str:
    """Names whom Play will bring now, which an old result's round need not have decided."""
    if climb and (machine := climb.ladder.next):
        if machine != climb.machine:
            return f"Take on {machine.name}"
        return f"Play {machine.name} again" if is_win(climb) else f"Try {machine.name} again"
    return "Play a new one" if result.attempt.daily or result.rival else "Play again"


@register.simple_tag
def share_label(result: Result, is_pupil: bool) -> str:
    if result.attempt.daily_id:
        return "Share your grid"
    return "Challenge a classmate" if is_pupil else "Challenge a friend"


@register.simple_tag
def cut_short_note(result: Result) -> str:
    return f"The rest earned the least that anyone in the room, or {result.floor_machine.name}, got there."


@register.simple_tag
def skip_note(result: Result) -> str:
    skipped, penalty = result.unreached, result.game.mode.skip_penalty_bits
    return f"You skipped the last {skipped}, at {penalty:g} bits a letter more than a typical player pays."


@register.simple_tag
def boast(result: Result) -> str:
    figure = f"{intcomma(result.you.points)} points in The Shannon Game ({result.game.mode.name})."
    beaten = [f"I beat {best.name}." for best in result.machines_beaten[:1]]
    return " ".join([figure, *beaten, "Can you do better?"])


@register.filter
def match_title(match: Match) -> str:
    if not match.is_my_challenge:
        return format_html("<bdi>{}</bdi>’s challenge", match.name)
    return format_html("<bdi>{}</bdi> {} your challenge", match.name, "answered" if match.is_over else "took")


@register.filter
def match_outcome(match: Match) -> str:
    if not match.is_over:
        return "They have not finished yet." if match.is_my_challenge else "It is waiting for you."
    outcome = _who_won(match.mine, match.theirs, match.name)
    if match.mine.is_skipped or match.theirs.is_skipped:
        return outcome
    mine, theirs = intcomma(points_of(match.mine)), intcomma(points_of(match.theirs))
    return format_html("{} Your {} points to their {}.", outcome, mine, theirs)


def _who_won(mine: Attempt, theirs: Attempt, name: str) -> str:
    rival = format_html("<bdi>{}</bdi>", name)
    for attempt, who in ((mine, "You"), (theirs, rival)):
        if attempt.is_skipped:
            return format_html("{} did not finish.", who)
    for attempt, who in ((mine, "You"), (theirs, rival)):
        if not (attempt.first_sight or attempt.brought_unseen):
            return format_html("{} had met the passage before, so it is a friendly.", who)
    match places([-points_of(mine), -points_of(theirs)]):
        case [1, 2]:
            return format_html("You beat {}!", rival)
        case [2, 1]:
            return format_html("{} wins.", rival)
    return "A dead heat!"


def _against_program(name: str, its_lead: int) -> str:
    if its_lead > 0:
        return format_html("<bdi>{}</bdi> wins by {}.", name, intcomma(its_lead))
    return format_html("You beat <bdi>{}</bdi>!", name) if its_lead else "A dead heat!"


def _against_machines(result: Result) -> str:
    beaten, machines = len(result.machines_beaten), len(result.machines)
    if not beaten:
        return "The machine takes this one." if machines == 1 else "The machines take this one."
    if beaten < machines:
        return f"You beat {apnumber(beaten)} of {apnumber(machines)} machines."
    every_one = {1: "the machine", 2: "both machines"}.get(machines, f"all {apnumber(machines)} machines")
    return f"You beat {every_one}."


def _for_the_rung(result: Result, climb: Climb) -> str:
    name = climb.machine.name
    if is_win(climb):
        return f"You beat {name}!"
    gap = next(each.points for each in result.machines if each.key == climb.machine.key) - result.you.points
    return f"{name} wins by {intcomma(gap)}." if gap > 0 else f"A dead heat with {name}."
