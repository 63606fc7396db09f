"""A plan in order, and how long each part of it should take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.classroom.round_rules import rules_of
from games.classroom.scenes.registry import SCENES
from games.classroom.scenes.scene import Scene
from games.models import PlannedRound, PlannedScene
from games.rooms.formats.registry import FORMATS
from games.rules.registry import MODES
from games.shared.wording import worded

T = TypeVar("T")

# Allowances for planning, not measurements.
_JOINING_MINUTES = 3
_SYMBOLS_A_MINUTE_OF_DEBRIEF = 12
_LONGEST_DEBRIEF_MINUTES = 5
_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Slot:
    start: int
    end: int
    title: str
    detail: str = ""
    how: str = ""  # What to tell the class about a round.
    scene: Scene | None = None


def in_order(rounds: Sequence[T], scenes: Iterable[PlannedScene]) -> list[T | PlannedScene]:
    parts: list[T | PlannedScene] = list(rounds)
    for scene in reversed([each for each in scenes if each.key in SCENES]):
        parts.insert(scene.after, scene)
    return parts


def full_positions(stage: PlannedRound) -> int:
    """How many letters, words or trials it has, if its passage is long enough."""
    return MODES[stage.mode].positions(stage.length)


def timetable(stages: Sequence[tuple[PlannedRound, int]], scenes: Iterable[PlannedScene]) -> list[Slot]:
    """Each stage comes with the number of positions that it will play."""
    slots = [Slot(0, _JOINING_MINUTES, _("Pupils join"), _("A QR and a code are on the projector."))]

    def allow(minutes: int, title: str, detail: str = "", how: str = "", scene: Scene | None = None) -> None:
        slots.append(Slot(slots[-1].end, slots[-1].end + max(minutes, 1), title, detail, how, scene))

    for part in in_order(stages, scenes):
        if isinstance(part, PlannedScene):
            scene = SCENES[part.key]
            allow(scene.minutes, worded(scene.title), scene=scene)
            continue
        stage, positions = part
        format_, symbols = FORMATS[stage.format], stage.length * positions // full_positions(stage)
        playing = stage.time_limit or timedelta(seconds=symbols * format_.seconds_a_symbol)
        summaries = (
            [format_.summary] if format_.needs_a_room else [format_.summary, MODES[stage.mode].summary]
        )
        allow(
            playing // _MINUTE,
            worded(format_.name),
            rules_of(stage, positions),
            " ".join(map(worded, summaries)),
        )
        if second := format_.next_step:
            playing = stage.time_limit or timedelta(seconds=symbols * second.seconds_a_symbol)
            allow(playing // _MINUTE, worded(second.name), worded(second.summary))
        debrief = min(symbols // _SYMBOLS_A_MINUTE_OF_DEBRIEF, _LONGEST_DEBRIEF_MINUTES)
        allow(debrief, _("Debrief"), _("What surprised the class, and why?"))
    allow(1, pgettext("timetable", "Finish"), _("Everything is kept. Hand out homework if you like."))
    return slots
