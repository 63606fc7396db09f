"""The steps of a round's debrief, one idea each, in the order that the projector shows them."""

from typing import NamedTuple

from corpora.marks import translatable
from games.models import Round
from games.rooms.formats.codec import Restore
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.curve import class_curve
from games.rooms.queries.debrief import debrief_of


class DebriefStep(NamedTuple):
    key: str
    title: str
    ask: str  # What the teacher might ask.


_NOBODY = DebriefStep("nobody", translatable("Nobody played"), "")
_TRAPS = DebriefStep(
    "traps",
    translatable("Common wrong guesses"),
    translatable("Which word were you thinking of? Was it a sensible guess?"),
)
_COSTS = DebriefStep(
    "costs",
    translatable("Where the surprises were"),
    translatable("Which letters cost the most, and why? Which could you leave out?"),
)
_MACHINES = DebriefStep(
    "machines",
    translatable("Against the machines"),
    translatable("What do you know that a machine does not? What does it know?"),
)
_ESTIMATE = DebriefStep(
    "estimate",
    translatable("The class’s estimate"),
    translatable("Would a better guesser get a higher figure, or a lower one? Why?"),
)
_GUESSES = DebriefStep(
    "guesses", translatable("More text, fewer guesses"), translatable("How much text was enough to help you?")
)
_BOUNDS = DebriefStep(
    "bounds", translatable("The curve in figures"), translatable("Where do our bounds overlap Shannon’s?")
)
_FIRST_MESSAGE = DebriefStep(
    "first", translatable("The first message"), translatable("Which dashes were easy to fill in?")
)


def debrief_steps(round_: Round) -> list[DebriefStep]:
    """At least one once the round has closed, and none before. A step with nothing to show is left out."""
    if round_.closed_at is None:
        return []
    if debrief := debrief_of(round_):
        play = debrief.play
        if not play.mean_turns:
            return [_NOBODY]
        return [*([_TRAPS] if play.traps else []), _COSTS, _MACHINES, *([_ESTIMATE] if play.estimate else [])]
    wording = FORMATS[round_.format].unranked
    assert wording
    if round_.format == ShannonsCurve.key:
        curve = DebriefStep("curve", wording.title, wording.question)
        return [_GUESSES, curve, _BOUNDS] if class_curve(round_).points else [_NOBODY]
    if round_.format == Restore.key:
        return [_FIRST_MESSAGE, DebriefStep("second", translatable("The second message"), wording.question)]
    return [DebriefStep("whole", wording.title, wording.question)]
