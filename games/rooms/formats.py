"""How the formats of a round differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.models import Format
from games.rules.bettys_seat import BettysSeat
from games.rules.letters import Letters


@dataclass(frozen=True)
class FormatRules:
    summary: str
    seconds_a_symbol: int  # An allowance for planning, not a measurement.
    fixed: Mapping[str, Any] = field(default_factory=dict)  # The settings that a teacher cannot choose.
    unit: str | None = None  # What a position is called, if not what the mode calls it.
    is_vote: bool = False  # The room has one attempt, and its seats vote on each guess.
    has_teams: bool = False
    # Players get different questions, from `actions/scripting.py`, so nobody is ranked.
    is_scripted: bool = False
    source: str | None = None  # Where the text comes from, if not just from the planned passage.
    plays_passage: bool = True
    next_step: Format | None = None  # A second round, which the same stage goes on to.

    @property
    def is_race(self) -> bool:
        """Each seat plays the round's passage for itself, and gets a place."""
        return not (self.is_vote or self.is_scripted)

    @property
    def needs_a_room(self) -> bool:
        return self.has_teams or not self.is_race


_PUBLIC_TEXT = {"corpus": None, "guess_cap": None}

FORMATS: dict[str, FormatRules] = {
    Format.RACE: FormatRules("The same text for all, each at their own pace. Speed earns nothing.", 7),
    Format.TEAMS: FormatRules("Each plays alone, and teams are ranked by their mean.", 8, has_teams=True),
    Format.VOTE: FormatRules(
        "All vote on each letter, and the tally is the room’s order of guesses.",
        8,
        {"mode": Letters.key, "guess_cap": None, "time_limit": None},
        is_vote=True,
    ),
    Format.CURVE: FormatRules(
        "Each guesses single letters at random places, after more or less text. The class’s curve falls as"
        " the text grows. Nobody is ranked.",
        16,
        {"mode": Letters.key, **_PUBLIC_TEXT},
        unit="trial",
        is_scripted=True,
        source="random places in public texts",
        plays_passage=False,
    ),
    Format.CODEC: FormatRules(
        "Half the class squeezes this passage, and half another drawn at the start. Then they swap, and"
        " restore each other’s. Nobody is ranked.",
        8,
        {"mode": BettysSeat.key, **_PUBLIC_TEXT},
        is_scripted=True,
        source="two public passages",
        next_step=Format.RESTORE,
    ),
    Format.RESTORE: FormatRules(
        "Each half fills in the other’s dashes.", 4, is_scripted=True, source="two reduced texts"
    ),
}

RACE_FORMATS = [key for key, rules in FORMATS.items() if rules.is_race]
ONE_PASSAGE_FORMATS = [key for key, rules in FORMATS.items() if not rules.is_scripted]

_LATER_STEPS = {rules.next_step for rules in FORMATS.values()}
PLANNABLE_FORMATS = [choice for choice in Format.choices if choice[0] not in _LATER_STEPS]
