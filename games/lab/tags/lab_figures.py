"""Tokens, chances and charts for the lab."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from corpora.machines.census import Census
from games.lab.maths.learning import Lesson
from games.shared.plots import Plot

register = template.Library()

_CONTROL_PICTURES = {code: 0x2400 + code for code in range(32)} | {ord("\n"): ord("↵")}


@register.filter
def token(spelling: bytes) -> SafeString:
    """With its leading space drawn. Part of a character is shown as bytes."""
    text = spelling.decode(errors="backslashreplace").translate(_CONTROL_PICTURES)
    gap = format_html('<span class="gap">{}</span>', " ") if text.startswith(" ") else ""
    return format_html('<bdi class="token" lang="en">{}{}</bdi>', gap, text.removeprefix(" "))


@register.filter
def chance(share: float) -> SafeString:
    if share >= 0.001:
        return format_html("{}%", floatformat(100 * share, 1))
    if share >= 1e-9:
        many = floatformat(float(f"{1 / share:.2g}"), "0g")
    else:
        many = format_html("10<sup>{}</sup>", round(-log10(max(share, 1e-300))))
    # Translators: A small chance, such as 1 in 5,000.
    return format_html(_("1 in {many}"), many=many)


@register.simple_tag(takes_context=True)
def blank(context: template.Context, answer: object) -> SafeString:
    """A gap in a sentence of the worksheet, which its key fills."""
    return format_html('<span class="blank">{}</span>', answer if context["key"] else "")


@register.simple_tag
def width(value: float, widest: float) -> str:
    return f"{100 * min(abs(value) / widest, 1):.2f}"


@register.inclusion_tag("shared/line_chart.html")
def zipf_chart(census: Census) -> dict[str, Any]:
    """Both axes are logarithmic. The dashed line is a count inversely proportional to rank."""
    highest, last = census.counts_by_rank[1], max(census.different_words, 2)
    plot = Plot(1, last, ceil(log10(highest + 1)), is_logarithmic=True)
    law_ends = min(last, highest)
    lines = {
        "dashed": plot.line([(1, log10(highest)), (law_ends, log10(highest / law_ends))]),
        "you": plot.line([(rank, log10(count)) for rank, count in census.counts_by_rank.items()]),
    }
    ranks = [10**power for power in range(floor(log10(last)) + 1)]
    y_ticks = {floatformat(10**power, "0g"): f"{1 - power / plot.top:.2%}" for power in range(plot.top + 1)}
    return plot.context(ranks, _("the word’s rank"), lines=lines) | {"y_ticks": y_ticks}


@register.inclusion_tag("shared/line_chart.html")
def held_out_chart(lessons: Sequence[Lesson], blind_bits: float) -> dict[str, Any]:
    costs = [blind_bits, *(lesson.held_out_after for lesson in lessons)]
    last = max(10, 10 * ceil(len(lessons) / 10))
    # A lesson is a few hundredths of a bit, which an axis from zero would hide.
    bottom = min(3, floor(min(costs)))
    plot = Plot(0, last, ceil(max(costs)) - bottom)
    lines = {
        "dashed": plot.line(plot.level(blind_bits - bottom)),
        "you": plot.line([(readings, cost - bottom) for readings, cost in enumerate(costs)]),
    }
    y_ticks = {bottom + bits: f"{1 - bits / plot.top:.2%}" for bits in range(plot.top + 1)}
    # Translators: Under a chart's axis, which counts the texts that a machine has read.
    x_label = _("readings")
    return plot.context(range(0, last + 1, last // 5), x_label, lines=lines) | {"y_ticks": y_ticks}
