"""A result's estimate of entropy, in one plain sentence and a small chart."""

from math import log2

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.play.queries.results import Result
from games.play.tags.figures import SHANNON, measured_by_shannon
from games.scoring.estimate import MIN_SYMBOLS, Estimate
from games.shared.wording import worded

register = template.Library()


@register.simple_tag
def estimate_meaning(result: Result) -> str:
    language, passage, estimate = result.game.language, result.attempt.round.passage, result.you.estimate
    if estimate:
        is_one_text = passage.is_set_by_a_player or passage.is_model_written
        return format_html(
            _meaning(estimate, is_one_text),
            language=worded(language.name),
            random=floatformat(log2(language.alphabet_size), 1),
            **_bounds(estimate),
        )
    too_few = ngettext(
        "An estimate takes at least {count} letter, and you played {played}.",
        "An estimate takes at least {count} letters, and you played {played}.",
        MIN_SYMBOLS,
    ).format(count=MIN_SYMBOLS, played=result.attempt.symbols)
    if not measured_by_shannon(language):
        return too_few
    his = _(
        "Shannon found that guessing a letter of English takes <b>{lower} to {upper} yes-or-no questions</b>."
    )
    return format_html("{} {}", too_few, format_html(his, **_bounds(SHANNON)))


@register.filter
def leading_estimates(result: Result) -> list[tuple[str, str, Estimate | None]]:
    """The player's, and the best model's. Until a model has played, the best machine stands in."""
    machines = [each for each in result.machines if each is not result.program]
    model = next((each for each in machines if each.key in result.model_keys), machines[0])
    return [(each.key, each.name, each.estimate) for each in (result.you, model)]


def _bounds(estimate: Estimate) -> dict[str, str]:
    return {"lower": floatformat(estimate.lower or 0, 1), "upper": floatformat(estimate.upper, 1)}


def _meaning(estimate: Estimate, is_one_text: bool) -> str:
    """A friend's sentence, or a model's, says nothing about a language."""
    is_open_below, is_point = not round(estimate.lower or 0, 1), len(set(_bounds(estimate).values())) == 1
    if is_one_text:
        if is_open_below:
            return _(
                "By your play, guessing a letter of this text takes "
                "<b>at most {upper} yes-or-no questions</b>; a random letter takes {random}."
            )
        if is_point:
            return _(
                "By your play, guessing a letter of this text takes "
                "<b>about {upper} yes-or-no questions</b>; a random letter takes {random}."
            )
        return _(
            "By your play, guessing a letter of this text takes "
            "<b>{lower} to {upper} yes-or-no questions</b>; a random letter takes {random}."
        )
    if is_open_below:
        return _(
            "By your play, guessing a letter of {language} takes "
            "<b>at most {upper} yes-or-no questions</b>; a random letter takes {random}."
        )
    if is_point:
        return _(
            "By your play, guessing a letter of {language} takes "
            "<b>about {upper} yes-or-no questions</b>; a random letter takes {random}."
        )
    return _(
        "By your play, guessing a letter of {language} takes "
        "<b>{lower} to {upper} yes-or-no questions</b>; a random letter takes {random}."
    )
