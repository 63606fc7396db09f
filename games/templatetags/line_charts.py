"""Charts of a figure against time or size. The plot stretches; its labels are HTML and do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import Any

from django import template

from games.queries.progress import Progress
from guessgame.core.scoring import shannon

register = template.Library()

Points = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Plot:
    """Turns data into SVG points in a box of 100 by 100."""

    first_x: float
    last_x: float
    top: int
    is_logarithmic: bool = False

    def x(self, value: float) -> float:
        scale = log if self.is_logarithmic else float
        width = scale(self.last_x) - scale(self.first_x)
        return 100 * (scale(value) - scale(self.first_x)) / width if width else 50

    def line(self, points: Points) -> str:
        return " ".join(f"{self.x(x):.2f},{100 - 100 * min(y, self.top) / self.top:.2f}" for x, y in points)

    def area(self, lows: Points, highs: Points) -> str:
        return self.line([*lows, *reversed(highs)])

    def level(self, y: float) -> Points:
        return [(self.first_x, y), (self.last_x, y)]

    def context(self, x_values: Sequence[float], x_label: str, **shapes: Any) -> dict[str, Any]:
        step = max(1, ceil(self.top / 6))
        y_ticks = {bits: f"{1 - bits / self.top:.2%}" for bits in range(0, self.top + 1, step)}
        x_ticks = {value: f"{self.x(value):.2f}%" for value in x_values}
        return {"y_ticks": y_ticks, "x_ticks": x_ticks, "x_label": x_label, **shapes}


@register.inclusion_tag("parts/line_chart.html")
def narrowing_chart(progress: Progress) -> dict[str, Any]:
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
    if progress.gpt2:
        lines["dashed"] = plot.line(plot.level(progress.gpt2.upper))
    return plot.context(
        (first, points[len(points) // 2][0], last), "letters played", areas=areas, lines=lines
    )


@register.inclusion_tag("parts/line_chart.html")
def learning_chart(progress: Progress) -> dict[str, Any]:
    stretches = progress.learning
    first, last = stretches[0].last_round, stretches[-1].last_round
    plot = Plot(first, last, max(3, *(ceil(max(each.score, each.par)) for each in stretches)))
    lines = {
        "dashed": plot.line([(each.last_round, each.par) for each in stretches]),
        "you": plot.line([(each.last_round, each.score) for each in stretches]),
    }
    return plot.context((first, (first + last) // 2, last), "rounds played", lines=lines)
