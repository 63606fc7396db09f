"""Ready-made lessons, and how long any plan should take."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from corpora.models import Corpus
from corpora.shelves import shelf_in_words
from corpora.text.languages import ENGLISH
from games.models import PlannedRound
from games.rooms.formats.codec import Codec
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.formats.race import Race
from games.rooms.formats.registry import FORMATS
from games.rooms.formats.teams import Teams
from games.rooms.formats.vote import RoomVote
from games.rules.bets import Bets
from games.rules.bettys_seat import BettysSeat
from games.rules.letters import Letters
from games.rules.registry import MODES
from games.rules.words import Words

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
    detail: str


@dataclass(frozen=True)
class ReadyLesson:
    title: str
    summary: str
    rounds: tuple[dict[str, Any], ...]

    def stages(self) -> list[PlannedRound]:
        return [PlannedRound(**{"mode": Letters.key} | fields) for fields in self.rounds]

    def stages_from(self, corpus: Corpus) -> list[PlannedRound]:
        """A lesson on a text in another language does without the rounds that can only be in English."""
        stages = [each for each in self.stages() if corpus.language == ENGLISH.code or can_choose_text(each)]
        for stage in filter(can_choose_text, stages):
            stage.corpus, stage.language = corpus, corpus.language
        return stages

    @property
    def timetable(self) -> list[Slot]:
        return timetable((stage, full_positions(stage)) for stage in self.stages())


READY_LESSONS = {
    "lesson": ReadyLesson(
        "The 45-minute lesson",
        "The room takes on a machine, pupils race alone and in teams, then draw Shannon’s curve. Start here.",
        (
            {"format": RoomVote.key, "length": 60},
            {"format": Race.key, "length": 60, "guess_cap": 5},
            {"format": Teams.key, "length": 30, "guess_cap": 5},
            {"format": ShannonsCurve.key, "length": 30},
        ),
    ),
    "taster": ReadyLesson(
        "A 15-minute taster",
        "One short round together and one short race, to open or close a lesson.",
        ({"format": RoomVote.key, "length": 30}, {"format": Race.key, "length": 30, "guess_cap": 5}),
    ),
    "tour": ReadyLesson(
        "A tour of the modes",
        "Letters, Betty’s seat, Words and Bets: four ways to measure a guess. Good as homework.",
        (
            {"length": 30, "guess_cap": 5},
            {"mode": BettysSeat.key, "length": 60},
            {"mode": Words.key},
            {"mode": Bets.key, "length": 30},
        ),
    ),
    "experiments": ReadyLesson(
        "Two experiments",
        "The class draws Shannon’s curve, then squeezes two texts and restores them. Nobody is ranked.",
        (
            {"format": ShannonsCurve.key, "length": 30},
            {"format": Codec.key, "mode": BettysSeat.key, "length": 60},
        ),
    ),
    "own": ReadyLesson("My own plan", "Begin with one race, and add the rounds you want.", ({},)),
}


def can_choose_text(stage: PlannedRound) -> bool:
    """If not, it plays public English texts."""
    return "corpus" not in FORMATS[stage.format].fixed


def full_positions(stage: PlannedRound) -> int:
    """How many letters, words or trials it has, if its passage is long enough."""
    return MODES[stage.mode].positions(stage.length)


def rules_of(stage: PlannedRound, positions: int | str, as_homework: bool = False) -> str:
    """Such as "Letters · 60 letters · at most 5 guesses each". Homework drops formats and time limits."""
    mode = MODES[stage.mode]
    unit = mode.unit if as_homework else FORMATS[stage.format].unit or mode.unit
    parts = [mode.name, f"{positions} {unit}s"]
    if not can_choose_text(stage):
        parts.append(f"from public {ENGLISH.name} texts")
    elif not stage.corpus_id and (stage.shelf or stage.language != ENGLISH.code):
        parts.append(f"from {shelf_in_words(stage.shelf, stage.language)}")
    if stage.guess_cap:
        parts.append(f"at most {stage.guess_cap} guesses each")
    if stage.time_limit and not as_homework:
        parts.append(f"{stage.time_limit // _MINUTE}-minute limit")
    return " · ".join(parts)


def timetable(stages: Iterable[tuple[PlannedRound, int]]) -> list[Slot]:
    """Each stage comes with the number of positions that it will play."""
    steps = [(_JOINING_MINUTES, "Pupils join", "A QR and a code are on the projector.")]
    for stage, positions in stages:
        format_, symbols = FORMATS[stage.format], stage.length * positions // full_positions(stage)
        playing = stage.time_limit or timedelta(seconds=symbols * format_.seconds_a_symbol)
        debrief = min(symbols // _SYMBOLS_A_MINUTE_OF_DEBRIEF, _LONGEST_DEBRIEF_MINUTES)
        steps.append((playing // _MINUTE, format_.name, rules_of(stage, positions)))
        if second := format_.next_step:
            playing = stage.time_limit or timedelta(seconds=symbols * second.seconds_a_symbol)
            steps.append((playing // _MINUTE, second.name, second.summary))
        steps.append((debrief, "Debrief", "What surprised the class, and why?"))
    steps.append((1, "Finish", "Everything is kept. Hand out homework if you like."))
    slots: list[Slot] = []
    for minutes, title, detail in steps:
        start = slots[-1].end if slots else 0
        slots.append(Slot(start, start + max(minutes, 1), title, detail))
    return slots
