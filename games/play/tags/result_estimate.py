"""A result's estimate of entropy, in one plain sentence and a small chart."""

from math import log2

from django import template
from django.utils.html import format_html

from games.play.queries.results import Result
from games.play.tags.figures import SHANNON, measured_by_shannon, what_is_measured
from games.scoring.estimate import MIN_SYMBOLS, Estimate

register = template.Library()


@register.simple_tag
def estimate_meaning(result: Result) -> str:
    language, estimate = result.game.language, result.you.estimate
    if estimate:
        return format_html(
            "By your play, guessing a letter of {} takes {}; a random letter takes {}.",
            what_is_measured(result.attempt.round.passage),
            _questions(estimate),
            f"{log2(language.alphabet_size):.1f}",
        )
    too_few = f"An estimate takes at least {MIN_SYMBOLS} letters, and you played {result.attempt.symbols}."
    if not measured_by_shannon(language):
        return too_few
    return format_html(
        "{} Shannon found that guessing a letter of English takes {}.", too_few, _questions(SHANNON)
    )


@register.filter
def leading_estimates(result: Result) -> list[tuple[str, str, Estimate | None]]:
    """The player's, and the best model's. Until a model has played, the best machine stands in."""
    machines = [each for each in result.machines if each is not result.program]
    model = next((each for each in machines if each.key in result.model_keys), machines[0])
    return [(each.key, each.name, each.estimate) for each in (result.you, model)]


def _questions(estimate: Estimate) -> str:
    upper = f"{estimate.upper:.1f}"
    if estimate.lower is None or not round(estimate.lower, 1):
        return format_html("<b>at most {} yes-or-no questions</b>", upper)
    if (lower := f"{estimate.lower:.1f}") == upper:
        return format_html("<b>about {} yes-or-no questions</b>", upper)
    return format_html("<b>{} to {} yes-or-no questions</b>", lower, upper)
