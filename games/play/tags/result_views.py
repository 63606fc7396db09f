"""The figures in a result, and in each mode's own part of it."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

from django import template
from django.utils.translation import gettext as _

from corpora.text.played_part import Excerpt, excerpt
from games.play.queries.ladder import Climb
from games.play.queries.lanes import Lane, lanes_of
from games.play.queries.results import Result
from games.play.tags.figures import measured_by_shannon
from games.rules.moves import Turn
from games.scoring import shannon

register = template.Library()

_SENTENCE_CHARACTERS = 135  # Three or four lines on a phone.
_LANES = 5
_SHORTEST_BAR_POINTS = 400
_FEWEST_BETS_TO_JUDGE = 5
_STANDARD_ERRORS_TO_JUDGE = 2


@register.simple_tag
def finished_sentence(result: Result) -> Excerpt:
    passage, game = result.attempt.round.passage, result.game
    return excerpt(passage.lead_in, passage.printed_text, game.symbols, game.language, _SENTENCE_CHARACTERS)


@register.simple_tag
def lanes_shown(result: Result, climb: Climb | None) -> list[Lane]:
    """A win needs a lane's room to tell how the machine guesses."""
    return lanes_of(result, _LANES - 1 if is_win(climb) else _LANES)


@register.simple_tag
def bar_span(lanes: list[Lane]) -> dict[str, int]:
    """As in play, the bars show only the last stretch before the leader, so that a small lead shows."""
    length = max(_SHORTEST_BAR_POINTS, round(1.25 * (lanes[0].points - lanes[-1].points)))
    return {"length": length, "offset": length - lanes[0].points}


@register.filter
def is_win(climb: Climb | None) -> bool:
    return climb is not None and climb.outcome in ("won", "held")


@register.inclusion_tag("play/results/forecasts.html")
def forecasts_at(result: Result, position: int) -> dict[str, Any]:
    """What each machine would have guessed at one position."""
    questions = result.game.questions
    before = "".join(question.answer.ljust(question.symbols) for question in questions[:position])
    machines = [(machine.name, machine.forecasts[position]) for machine in result.machines]
    return {
        "language": result.game.language,
        "before": f"{result.lead_in} {before}"[-26:],
        "answer": questions[position].answer,
        "own_turn": result.you.turns[position] if position < len(result.you.turns) else None,
        "machines": [
            (name, list(zip(each.favourites, (100 * chance for chance in each.chances), strict=True)))
            for name, each in machines
        ],
    }


@register.simple_tag
def hit_rates(result: Result) -> list[tuple[str, str, int, int]]:
    """Key, name, first guesses and symbols for everyone, Shannon's subject included. Best first."""
    rows = [
        (each.key, each.name, each.first_guesses, len(each.turns)) for each in result.entrants if each.turns
    ]
    if measured_by_shannon(result.game.language):
        rows.append(
            # Translators: The person whom he had guess.
            ("shannon", _("Shannon’s subject"), shannon.SINGLE_GUESS_RIGHT, shannon.SINGLE_GUESS_SYMBOLS)
        )
    return sorted(rows, key=lambda row: -row[2] / row[3])


@register.simple_tag
def beside_best_machine(result: Result) -> list[tuple[Turn, Turn]]:
    return list(zip(result.you.turns, result.machines[0].turns, strict=False))


@dataclass(frozen=True)
class Calibration:
    """The bets made at one confidence."""

    confidence_percent: int
    bets: int
    won: int

    @property
    def won_percent(self) -> int:
        return round(100 * self.won / self.bets)

    @property
    def judgement(self) -> str:
        if self.bets < _FEWEST_BETS_TO_JUDGE:
            # Translators: This and the next three judge how sure a player’s bets were.
            return _("too few to tell")
        chance = self.confidence_percent / 100
        surplus = self.won - chance * self.bets
        if abs(surplus) <= _STANDARD_ERRORS_TO_JUDGE * sqrt(self.bets * chance * (1 - chance)) + 0.5:
            return _("about right")
        return _("too modest") if surplus > 0 else _("too sure")


@register.simple_tag
def calibration(result: Result) -> list[Calibration]:
    bets = [
        (bet.confidence_percent, bet.value == turn.answer) for turn in result.you.turns for bet in turn.tries
    ]
    rows = [
        Calibration(
            percent, bets.count((percent, True)) + bets.count((percent, False)), bets.count((percent, True))
        )
        for percent in result.game.mode.confidences_percent
    ]
    return [row for row in rows if row.bets]
