"""Tiles and charts, drawn on the server."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache, partial
from math import ceil
from typing import Any, NamedTuple

from django import template
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.formats import get_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from corpora.machines.registry import LANGUAGE_MODELS
from corpora.models import Passage
from corpora.text.languages import ENGLISH, SPACE, Language
from games.rules.game import Game
from games.rules.mode import Mode
from games.rules.moves import Turn
from games.rules.registry import MODES
from games.scoring import shannon
from games.scoring.estimate import Estimate
from games.shared.wording import active_language, worded

register = template.Library()

SHANNON = Estimate(shannon.LOWER_BITS, shannon.UPPER_BITS, shannon.LOWER_BITS, shannon.UPPER_BITS)
_SHORTEST_AXIS_BITS = 4
_SURPRISES_SPOKEN = 5
_THINNEST_BAR_BITS = 0.1
_CROWD_HEAT_STEPS_PERCENT = (15, 40, 70)


class Tile(NamedTuple):
    answer: str
    symbols: int
    mark: str
    heat: int


@register.simple_tag
def tiles(game: Game, turns: tuple[Turn, ...]) -> str:
    return _tiles(game.mode, turns, game.language.code, active_language())


@lru_cache(maxsize=64)  # Everyone in a room sees the same machines' tiles.
def _tiles(mode: Mode, turns: tuple[Turn, ...], text_language: str, _page_language: str) -> str:
    marked = (Tile(turn.answer, turn.symbols, worded(mode.mark(turn)), mode.heat(turn)) for turn in turns)
    return render_to_string("play/tiles.html", in_words(marked, text_language))


@register.simple_tag
def may_have_read(machine_keys: Iterable[str], passage: Passage | None) -> str:
    """The warning that goes with a language model's figures, unless the text was never published."""
    shown = set(machine_keys)
    names = [model.name for model in LANGUAGE_MODELS if model.key in shown]
    if not names or not passage or passage.is_model_written or passage.is_set_by_a_player:
        return ""
    if len(names) == 1:
        return _("{model} learnt from the web, and may have read this text there.").format(model=names[0])
    return _("The language models learnt from the web, and may have read this text there.")


@register.inclusion_tag("play/tiles.html")
def crowd_tiles(game: Game, first_guess_percents: Iterable[int]) -> dict[str, Any]:
    """The text, hottest where the fewest found it at once."""
    marked = (
        Tile(question.answer, question.symbols, str(percent), 3 - bisect(_CROWD_HEAT_STEPS_PERCENT, percent))
        for question, percent in zip(game.questions, first_guess_percents, strict=True)
    )
    return in_words(marked, game.language.code)


@register.inclusion_tag("play/tiles.html")
def cost_tiles(mode: Mode, turns: Iterable[Turn], text_language: str = ENGLISH.code) -> dict[str, Any]:
    marked = (
        Tile(turn.answer, turn.symbols, floatformat(turn.cost_bits, 1), mode.heat(turn)) for turn in turns
    )
    return in_words(marked, text_language)


@register.inclusion_tag("play/estimate_chart.html")
def estimate_chart(
    estimates: Iterable[tuple[str, str, Estimate | None]], language: Language = ENGLISH, hint: str = ""
) -> dict[str, Any]:
    """Each row is a key, a name and an estimate."""
    rows = [
        *([("shannon", _("Shannon 1951"), SHANNON)] if measured_by_shannon(language) else []),
        *((key, name, each) for key, name, each in estimates if each),
    ]
    axis_bits = max([_SHORTEST_AXIS_BITS, *(ceil(estimate.interval_high) for _, _, estimate in rows)])
    ticks = {bits: _percent(bits, axis_bits) for bits in range(axis_bits + 1)}
    return {"rows": rows, "axis_bits": axis_bits, "ticks": ticks, "language": language, "hint": hint}


@register.simple_tag
@lru_cache(maxsize=256)  # Shannon's and the machines' are the same for a whole room.
def estimate_bar(
    estimate: Estimate | None, axis_bits: int = _SHORTEST_AXIS_BITS, language: Language = ENGLISH
) -> str:
    """An estimate over Shannon's band. Positions are percentages, so it stretches to any width."""

    def span(low: float, high: float) -> dict[str, str]:
        low, high = min(low, axis_bits), min(high, axis_bits)
        return {
            "from": _percent(low, axis_bits),
            "to": _percent(high, axis_bits),
            "width": _percent(high - low, axis_bits),
        }

    context: dict[str, Any] = {}
    if measured_by_shannon(language):
        context["band"] = span(shannon.LOWER_BITS, shannon.UPPER_BITS)
    if estimate:
        lower = estimate.upper if estimate.lower is None else estimate.lower
        context["bounds"] = span(lower, estimate.upper)
        context["is_point"] = estimate.upper - lower < _THINNEST_BAR_BITS
        context["interval"] = span(estimate.interval_low, estimate.interval_high)
    return render_to_string("play/estimate_bar.html", context)


@register.filter
def measured_by_shannon(language: Language) -> bool:
    return language is ENGLISH


@register.filter
def bounds_in_words(estimate: Estimate) -> str:
    if estimate.lower is None:
        return f"≤ {floatformat(estimate.upper, 1)}"
    lower, upper = floatformat(estimate.lower, 1), floatformat(estimate.upper, 1)
    return upper if lower == upper else f"{lower}\N{EN DASH}{upper}"


@register.filter
def mode_name(key: str) -> str:
    return worded(MODES[key].name)


@register.filter
def template_in(mode: Mode, folder: str) -> list[str]:
    """For `include`: the mode's own template if it has one."""
    return [f"{folder}/{mode.key}.html", f"{folder}/any.html"]


@register.filter
def visible(answer: str) -> str:
    return "\N{OPEN BOX}" if answer == SPACE else answer


@register.filter
def signed(number: float, decimals: int = 2) -> str:
    return f"{number:+z.{decimals}f}".replace("-", "\N{MINUS SIGN}").replace(
        ".", get_format("DECIMAL_SEPARATOR")
    )


def _percent(bits: float, axis_bits: int) -> str:
    return f"{bits / axis_bits:.2%}"


def in_words(tiles: Iterable[Tile], text_language: str) -> dict[str, Any]:
    """Grouped so that lines break between words."""
    words: list[list[tuple[int, Tile]]] = [[]]
    for position, tile in enumerate(tiles):
        words[-1].append((position, tile))
        if tile.answer == SPACE or tile.symbols > 1:
            words.append([])
    words = [word for word in words if word]
    spoken = _spoken([[tile for _, tile in word] for word in words], text_language)
    return {"words": words, "spoken": spoken, "text_language": text_language}


def _spoken(words: list[list[Tile]], text_language: str) -> str:
    """For a screen reader: the text, then where it was hardest."""
    spellings = ["".join(tile.answer for tile in word).strip() for word in words]
    hard = [
        (tile, spelling)
        for word, spelling in zip(words, spellings, strict=True)
        for tile in word
        if tile.heat
    ]
    hardest = sorted(hard, key=lambda each: -each[0].heat)[:_SURPRISES_SPOKEN]
    quoted = partial(format_html, '<span lang="{}">{}</span>', text_language)
    places = ((_place_in(quoted(spelling), tile), tile.mark) for tile, spelling in hardest)
    surprises = format_html_join("; ", "{}, {}", places)
    summary = format_html(_("Surprises: {list}."), list=surprises) if surprises else _("Surprises: none.")
    return format_html("{}. {}", quoted(" ".join(spellings)), summary)


def _place_in(spelling: str, tile: Tile) -> str:
    if tile.symbols > 1:
        return spelling
    if tile.answer == SPACE:
        return format_html(_("the space after {word}"), word=spelling)
    capital = tile.answer.upper()  # That of ß is two other letters.
    return format_html(
        _("{letter} in {word}"), letter=capital if len(capital) == 1 else tile.answer, word=spelling
    )
