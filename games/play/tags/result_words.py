"""The sentences that sum up a result or a challenge. Each is true for someone who did nothing."""

from django import template
from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import floatformat
from django.utils.html import format_html

from games.models import Attempt
from games.play.queries.matches import Match
from games.play.queries.results import Crowd, Result
from games.scoring.race import places

register = template.Library()


@register.simple_tag
def headline(result: Result, crowd: Crowd | None) -> str:
    attempt, score = result.attempt, _bits(result.you.score)
    if not result.you.has_played:
        return (
            "You skipped this round without a guess."
            if attempt.is_skipped
            else "The round ended before you played."
        )
    if attempt.is_skipped and not result.you.turns:
        return f"You skipped this round at its first {result.game.mode.unit}."
    if result.unreached:
        return format_html(
            "{} after {} of your {} {}s: {} bits a letter.",
            "You stopped" if attempt.is_skipped else "The round ended",
            len(result.you.turns),
            len(result.game.questions),
            result.game.mode.unit,
            _big(score),
        )
    if crowd:
        percent = _big(f"{crowd.beaten_percent}%")
        figures = format_html("Better than {} of players, at {} bits a letter.", percent, score)
    else:
        figures = format_html("{} bits a letter.", _big(score))
    if result.rival and result.rival_attempt:
        return format_html("{} {}", figures, _who_won(attempt, result.rival_attempt, result.rival.name))
    return figures if crowd else format_html("{} {}", figures, _against_machines(result))


@register.simple_tag
def unreached_note(result: Result) -> str:
    if result.attempt.is_skipped:
        penalty = result.game.mode.skip_penalty_bits
        return (
            f"You skipped the last {result.unreached}, at {penalty:g} bits a letter "
            "more than a typical player pays."
        )
    return (
        f"The round ended with {result.unreached} to go; each cost the worst that anyone in the room, "
        f"or {result.floor_machine.name}, paid there."
    )


@register.simple_tag
def boast(result: Result, streak: int) -> str:
    you, daily = result.you, result.attempt.daily
    played = f"daily number {daily.number}" if daily else result.game.mode.name
    figures = (
        f"The Shannon Game, {played}: I needed {_bits(you.score)} bits a letter, got {you.first_guesses} of "
        f"{len(you.turns)} first time, and beat {result.machines_beaten} of {len(result.machines)} machines."
    )
    run = [f"That makes {streak} days in a row."] if streak > 1 else []
    return " ".join([figures, *run, "Can you do better?"])


@register.filter
def score_in_words(attempt: Attempt) -> str:
    if attempt.score is None:
        return "unfinished"
    return "skipped" if attempt.is_skipped or not attempt.guess_count else _bits(attempt.score)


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
    return format_html(
        "{} Your {} to their {}.", outcome, score_in_words(match.mine), score_in_words(match.theirs)
    )


def _who_won(mine: Attempt, theirs: Attempt, name: str) -> str:
    rival = format_html("<bdi>{}</bdi>", name)
    for attempt, who in ((mine, "You"), (theirs, rival)):
        if attempt.is_skipped:
            return format_html("{} did not finish.", who)
    for attempt, who in ((mine, "You"), (theirs, rival)):
        if not (attempt.first_sight or attempt.brought_unseen):
            return format_html("{} had met the passage before, so it is a friendly.", who)
    match places([mine.score or 0, theirs.score or 0]):
        case [1, 2]:
            return format_html("You beat {}!", rival)
        case [2, 1]:
            return format_html("{} wins.", rival)
    return "A dead heat!"


def _against_machines(result: Result) -> str:
    beaten, machines = result.machines_beaten, len(result.machines)
    if not beaten:
        return "The machine takes this one." if machines == 1 else "The machines take this one."
    if beaten < machines:
        return f"You beat {apnumber(beaten)} of {apnumber(machines)} machines."
    every_one = {1: "the machine", 2: "both machines"}.get(machines, f"all {apnumber(machines)} machines")
    return f"You beat {every_one}."


def _bits(score: float) -> str:
    return floatformat(score, 2)


def _big(figure: str) -> str:
    return format_html('<span class="figure-big">{}</span>', figure)
