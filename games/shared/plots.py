"""Charts of a figure against time or size. The plot stretches; its labels are HTML and do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import Any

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
