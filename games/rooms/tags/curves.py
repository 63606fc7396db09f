"""Shannon's curve as a chart and a table, and the other figures of a scripted round's debrief."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from games.rooms.queries.codec import deliveries, reductions
from games.rooms.queries.curve import MACHINE_TRIALS, Curve, class_curve, machine_curves
from games.rules.trials import VALUES_OF_N
from games.scoring.estimate import MIN_SYMBOLS
from games.scoring.shannon import CURVE_LOWER_BITS, CURVE_UPPER_BITS
from games.shared.plots import Plot

register = template.Library()
register.simple_tag(class_curve)
register.simple_tag(deliveries)
register.simple_tag(reductions)

_PLOT = Plot(VALUES_OF_N[0], VALUES_OF_N[-1], 5, is_logarithmic=True)


@register.inclusion_tag("rooms/curve_chart.html")
def curve_chart(curve: Curve, whose: str) -> dict[str, Any]:
    lowers = [(point.n, point.lower) for point in curve.points]
    uppers = [(point.n, point.upper) for point in curve.points if point.upper is not None]
    machines = machine_curves()
    areas = {"shannon": _PLOT.area(list(CURVE_LOWER_BITS.items()), list(CURVE_UPPER_BITS.items()))}
    lines = {
        f"ngram order-{machine.order}": _PLOT.line([(n, each.upper) for n, each in bounds.items()])
        for machine, bounds in machines
    }
    lines["you lower"] = _PLOT.line(lowers)
    if curve.has_upper_bounds:
        areas["you"], lines["you"] = _PLOT.area(lowers, uppers), _PLOT.line(uppers)
    marks = [
        {
            "x": f"{_PLOT.x(point.n):.2f}%",
            "ends": [_height(point.interval_low), _height(point.interval_high)],
            "dots": [_height(bits) for bits in (point.lower, point.upper) if bits is not None],
        }
        for point in curve.points
    ]
    shapes = {"areas": areas, "lines": lines, "marks": marks}
    context = _PLOT.context(VALUES_OF_N, _("N: the letters shown, plus one"), **shapes)
    return context | {"curve": curve, "whose": whose, "machines": [machine for machine, _bounds in machines]}


@register.inclusion_tag("rooms/curve_table.html")
def curve_table(curve: Curve, whose: str) -> dict[str, Any]:
    by_n = {point.n: point for point in curve.points}
    return {
        "whose": whose,
        "values_of_n": VALUES_OF_N,
        "points": [by_n.get(n) for n in VALUES_OF_N] if by_n else [],
        "shannon": [(CURVE_LOWER_BITS[n], CURVE_UPPER_BITS[n]) for n in VALUES_OF_N],
        "machines": machine_curves(),
        "machine_trials": MACHINE_TRIALS,
        "trials_for_upper": MIN_SYMBOLS,
    }


def _height(bits: float) -> str:
    return f"{1 - min(bits, _PLOT.top) / _PLOT.top:.2%}"
