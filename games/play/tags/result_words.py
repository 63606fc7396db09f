"""The sentences that sum up a result or a challenge. Each is true for someone who did nothing."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.play.queries.ladder import Climb
from games.play.queries.matches import Match
from games.play.queries.results import Crowd, Result
from games.play.queries.rounds import points_of
from games.play.tags.result_views import is_win
from games.scoring.race import places
from games.shared.wording import worded

register = template.Library()


@register.simple_tag
def verdict(result: Result, crowd: Crowd | None, climb: Climb | None) -> str:
    attempt = result.attempt
    if not result.you.has_played:
        if attempt.is_skipped:
            return _("You skipped this round without a guess.")
        return _("The round ended before you played.")
    if result.unreached:
        return _how_far(result)
    if result.rival and result.rival_attempt:
        return _who_won(attempt, result.rival_attempt, result.rival.name)
    if result.program:
        return _against_program(result.program.name, result.program.points - result.you.points)
    if climb:
        return _for_the_rung(result, climb)
    if crowd and crowd.is_small and crowd.beaten:
        return ngettext(
            "You beat {beaten} of {count} other player.",
            "You beat {beaten} of {count} other players.",
            crowd.players,
        ).format(beaten=crowd.beaten, count=crowd.players)
    if crowd and crowd.beaten_percent:
        return _("Better than {percent}% of players.").format(percent=crowd.beaten_percent)
    return _against_machines(result)


@register.simple_tag
def play_on(result: Result, climb: Climb | None) -> str:
    """Names whom Play will bring now, which an old result's round need not have decided."""
    machine = climb.ladder.next if climb else None
    # The ladder looks ahead only among English passages.
    is_coming = result.game.language is ENGLISH or any(
        machine and each.key == machine.key for each in result.machines
    )
    if not (climb and machine and is_coming):
        return _("Play a new one") if result.attempt.daily or result.rival else _("Play again")
    if machine != climb.machine:
        # Translators: A button, of about 22 characters at most.
        words = _("Take on {machine}")
    else:
        words = _("Play {machine} again") if is_win(climb) else _("Try {machine} again")
    return words.format(machine=worded(machine.name))


@register.simple_tag
def share_label(result: Result, is_pupil: bool) -> str:
    if result.attempt.daily_id:
        return _("Share your grid")
    return _("Challenge a classmate") if is_pupil else _("Challenge a friend")


@register.simple_tag
def cut_short_note(result: Result) -> str:
    note = _("The rest earned the least that anyone in the room, or {machine}, got there.")
    return note.format(machine=worded(result.floor_machine.name))


@register.simple_tag
def skip_note(result: Result) -> str:
    note = _("What you skipped cost {bits} bits a letter more than a typical player pays.")
    return note.format(bits=floatformat(result.game.mode.skip_penalty_bits))


@register.simple_tag
def boast(result: Result) -> str:
    points = result.you.points
    figure = ngettext(
        "{count} point in The Shannon Game ({mode}).",
        "{count} points in The Shannon Game ({mode}).",
        abs(points),
    ).format(count=intcomma(points), mode=worded(result.game.mode.name))
    beaten = [_("I beat {machine}.").format(machine=worded(best.name)) for best in result.machines_beaten[:1]]
    return " ".join([figure, *beaten, _("Can you do better?")])


@register.filter
def match_title(match: Match) -> str:
    if not match.is_my_challenge:
        return _naming(_("{name}’s challenge"), match.name)
    title = _("{name} answered your challenge") if match.is_over else _("{name} took your challenge")
    return _naming(title, match.name)


@register.filter
def match_outcome(match: Match) -> str:
    if not match.is_over:
        # Translators: “They” is one friend, and “it” is a challenge.
        return _("They have not finished yet.") if match.is_my_challenge else _("It is waiting for you.")
    outcome = _who_won(match.mine, match.theirs, match.name)
    if match.mine.is_skipped or match.theirs.is_skipped:
        return outcome
    mine, theirs = points_of(match.mine), points_of(match.theirs)
    points = ngettext(
        "Your {count} point to their {theirs}.", "Your {count} points to their {theirs}.", abs(mine)
    )
    return format_html("{} {}", outcome, points.format(count=intcomma(mine), theirs=intcomma(theirs)))


def _naming(sentence: str, name: str, **data: str) -> str:
    return format_html(sentence, name=format_html("<bdi>{}</bdi>", name), **data)


def _how_far(result: Result) -> str:
    reached, count = len(result.you.turns), len(result.game.questions)
    in_words = result.game.mode.unit == "word"
    if result.attempt.is_skipped and not reached:
        if in_words:
            return _("You skipped this round at its first word.")
        return _("You skipped this round at its first letter.")
    if result.attempt.is_skipped and in_words:
        sentence = ngettext(
            "You stopped after {reached} of {count} word.",
            "You stopped after {reached} of {count} words.",
            count,
        )
    elif result.attempt.is_skipped:
        sentence = ngettext(
            "You stopped after {reached} of {count} letter.",
            "You stopped after {reached} of {count} letters.",
            count,
        )
    elif in_words:
        sentence = ngettext(
            "The round ended after {reached} of {count} word.",
            "The round ended after {reached} of {count} words.",
            count,
        )
    else:
        sentence = ngettext(
            "The round ended after {reached} of {count} letter.",
            "The round ended after {reached} of {count} letters.",
            count,
        )
    return sentence.format(reached=reached, count=count)


def _who_won(mine: Attempt, theirs: Attempt, name: str) -> str:
    if mine.is_skipped:
        return _("You did not finish.")
    if theirs.is_skipped:
        return _naming(_("{name} did not finish."), name)
    if not (mine.first_sight or mine.brought_unseen):
        # Translators: A friendly is a match with no winner.
        return _("You had met the passage before, so it is a friendly.")
    if not (theirs.first_sight or theirs.brought_unseen):
        return _naming(_("{name} had met the passage before, so it is a friendly."), name)
    match places([-points_of(mine), -points_of(theirs)]):
        case [1, 2]:
            return _naming(_("You beat {name}!"), name)
        case [2, 1]:
            return _naming(_("{name} wins."), name)
    return _("A dead heat!")


def _against_program(name: str, its_lead: int) -> str:
    if its_lead > 0:
        return _naming(_("{name} wins by {points}."), name, points=intcomma(its_lead))
    return _naming(_("You beat {name}!"), name) if its_lead else _("A dead heat!")


def _against_machines(result: Result) -> str:
    beaten, count = len(result.machines_beaten), len(result.machines)
    if not beaten:
        return _("The machine takes this one.") if count == 1 else _("The machines take this one.")
    if beaten < count:
        some = ngettext(
            "You beat {beaten} of {count} machine.", "You beat {beaten} of {count} machines.", count
        )
        return some.format(beaten=beaten, count=count)
    return _("You beat the machine.") if count == 1 else _("You beat every machine.")


def _for_the_rung(result: Result, climb: Climb) -> str:
    name = worded(climb.machine.name)
    if is_win(climb):
        return _("You beat {name}!").format(name=name)
    gap = next(each.points for each in result.machines if each.key == climb.machine.key) - result.you.points
    if gap < 0:
        return _("To beat {name}, get at least one guess right.").format(name=name)
    sentence = _("{name} wins by {points}.") if gap > 0 else _("A dead heat with {name}.")
    return sentence.format(name=name, points=intcomma(gap))
