"""The charts of a player's progress."""

from math import ceil
from typing import Any

from django import template
from django.utils.translation import gettext

from games.boards.queries.progress import PlayerHistory
from games.scoring import shannon
from games.shared.plots import Plot

register = template.Library()


@register.inclusion_tag("shared/line_chart.html")
def narrowing_chart(progress: PlayerHistory) -> dict[str, Any]:
    points = [(milestone.symbols, milestone.estimate) for milestone in progress.narrowing]
    (first, _), (last, _) = points[0], points[-1]
    plot = Plot(first, last, max(3, ceil(max(each.interval_high for _, each in points))), is_logarithmic=True)
    uppers = [(x, each.upper) for x, each in points]
    areas = {
        "shannon": plot.area(plot.level(shannon.LOWER_BITS), plot.level(shannon.UPPER_BITS)),
        "you faint": plot.area(
            [(x, each.interval_low) for x, each in points], [(x, each.interval_high) for x, each in points]
        ),
        "you": plot.area(
            [(x, each.upper if each.lower is None else each.lower) for x, each in points], uppers
        ),
    }
    lines = {"you": plot.line(uppers)}
    for model, estimate in progress.models.items():
        lines[f"dashed {model.key}"] = plot.line(plot.level(estimate.upper))
    return plot.context(
        (first, points[len(points) // 2][0], last), gettext("letters played"), areas=areas, lines=lines
    )


@register.inclusion_tag("shared/line_chart.html")
def learning_chart(progress: PlayerHistory) -> dict[str, Any]:
    stretches = progress.learning
    first, last = stretches[0].last_round, stretches[-1].last_round
    plot = Plot(first, last, max(3, *(ceil(max(each.score, each.par)) for each in stretches)))
    lines = {
        "dashed": plot.line([(each.last_round, each.par) for each in stretches]),
        "you": plot.line([(each.last_round, each.score) for each in stretches]),
    }
    return plot.context((first, (first + last) // 2, last), gettext("rounds played"), lines=lines)
