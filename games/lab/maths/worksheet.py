"""Exercises made from a class's play of one passage.

Answers are worked in decimal from the rounded figures that the sheet prints, so that a pupil's agree.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from itertools import pairwise
from math import log2
from statistics import fmean

from corpora.text.languages import SPACE
from games.rules.game import Game, total_bits
from games.rules.moves import Turn
from games.rules.reduced_text import DASH

_STRIP_SYMBOLS = 30
_RIDDLE_SYMBOLS = 28
_FEWEST_RIDDLE_SYMBOLS = 12
_GUESS_NUMBERS_LISTED = 5
_SURPRISES_LISTED = 3

# For the riddle, when the class played nearly all of its passage. Folded, by language.
SPARE_WORDS = {  # Not translated.
    "en": "the other children went home in the rain and there was nothing left to eat",
    "de": "die anderen kinder gingen im regen nach hause und es gab nichts mehr zu essen",
    "fr": "les autres enfants rentrent sous la pluie et il ne reste plus de pain dans la maison",
    "es": "los otros niños se fueron a casa con la lluvia y no quedaba nada que comer",
    "ru": "остальные дети пошли домой под дождём и на столе ничего не осталось",
}


def rounded(number: Decimal | float, places: int = 0) -> Decimal:
    """As pupils are taught to, with a half going up. `round` sends it to the even digit."""
    return Decimal(str(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def percent(part: Decimal | int, whole: Decimal | int) -> int:
    return int(rounded(100 * Decimal(part) / whole))


@dataclass(frozen=True)
class TallyRow:
    mark: str
    count: int
    cost_bits: Decimal

    @property
    def bits(self) -> Decimal:
        return self.count * self.cost_bits


@dataclass(frozen=True)
class HistogramRow:
    guess_number: int | None  # None gathers the symbols found later, or never.
    count: int
    share: Decimal
    cost_bits: Decimal

    @property
    def score_term(self) -> Decimal:
        return rounded(self.share * self.cost_bits, 3)

    @property
    def entropy_term(self) -> Decimal:
        return rounded(self.share * _log2(1 / self.share), 3) if self.share else Decimal(0)


@dataclass(frozen=True)
class Spot:
    answer: str
    percent: int  # Of those who got this far, how many found it at once.


@dataclass(frozen=True)
class Worksheet:
    game: Game
    plays: Sequence[Sequence[Turn]]  # None is empty.
    unplayed_texts: Sequence[str]  # Folded words from before and after what was played.

    # One player's guess numbers

    @cached_property
    def strip(self) -> Sequence[Turn]:
        """The opening of a middling play, so that nobody is held up as best or worst."""
        openings = [turns[:_STRIP_SYMBOLS] for turns in self.plays]
        longest = max(map(len, openings))
        whole = sorted((turns for turns in openings if len(turns) == longest), key=total_bits)
        return whole[len(whole) // 2]

    @property
    def marked_strip(self) -> list[tuple[str, str, str]]:
        """Each symbol, its guess number, and what stands for it in the reduced text."""
        return [(turn.answer, _mark(turn), DASH if turn.is_hit else turn.answer) for turn in self.strip]

    @cached_property
    def tally(self) -> list[TallyRow]:
        ordered = sorted(self.strip, key=lambda turn: (not turn.found, turn.misses))
        counts = Counter((_mark(turn), rounded(turn.cost_bits, 2)) for turn in ordered)
        return [TallyRow(mark, count, bits) for (mark, bits), count in counts.items()]

    @property
    def strip_bits(self) -> Decimal:
        return Decimal(sum(row.bits for row in self.tally))

    @property
    def strip_score(self) -> Decimal:
        return rounded(self.strip_bits / len(self.strip), 2)

    @property
    def strip_hits(self) -> int:
        return sum(turn.is_hit for turn in self.strip)

    @property
    def strip_hit_percent(self) -> int:
        return _hit_percent(self.strip)

    # The class's histogram

    @cached_property
    def symbols(self) -> int:
        return sum(map(len, self.plays))

    @cached_property
    def histogram(self) -> list[HistogramRow]:
        return [
            HistogramRow(
                number,
                len(turns),
                rounded(Decimal(len(turns)) / self.symbols, 3),
                rounded(fmean(turn.cost_bits for turn in turns), 2),
            )
            for number in (*range(1, _GUESS_NUMBERS_LISTED + 1), None)
            if (turns := self._by_guess_number.get(number))
        ]

    @property
    def class_score(self) -> Decimal:
        return Decimal(sum(row.score_term for row in self.histogram))

    @property
    def entropy_sum(self) -> Decimal:
        return Decimal(sum(row.entropy_term for row in self.histogram))

    @property
    def symbols_left(self) -> int:
        """The most that a symbol in the last row could still have been. 0 if there is no such row."""
        ruled_out = [min(turn.misses, _GUESS_NUMBERS_LISTED) for turn in self._by_guess_number.get(None, ())]
        return self.game.language.alphabet_size - min(ruled_out) if ruled_out else 0

    @property
    def spelling_bits(self) -> Decimal:
        """Lumping guess numbers in one row gives a false bound, unless its symbols are then spelled out."""
        return rounded(self.histogram[-1].share * _log2(self.symbols_left or 1), 3)

    @property
    def upper_bound(self) -> Decimal:
        return rounded(self.entropy_sum + self.spelling_bits, 2)

    @property
    def blind_bits(self) -> Decimal:
        return rounded(log2(self.game.language.alphabet_size), 2)

    @property
    def redundancy_percent(self) -> int:
        return percent(self.blind_bits - self.upper_bound, self.blind_bits)

    # A reduced text to restore

    @cached_property
    def twin(self) -> dict[str, str]:
        """After each symbol, the class's commonest first guess. After any other, the twin guesses a space."""
        guesses: dict[str, Counter[str]] = defaultdict(Counter)
        for turns in self.plays:
            for before, turn in pairwise(turns):
                guesses[before.answer].update(move.value for move in turn.tries[:1])
        return {
            symbol: max(sorted(counts), key=counts.__getitem__)
            for symbol in self.game.language.alphabet
            if (counts := guesses[symbol])
        }

    def reduced_by_twin(self, text: str) -> str:
        """The first symbol is always written, since nothing comes before it."""
        hits = (self.twin.get(before, SPACE) == symbol for before, symbol in pairwise(text))
        return text[:1] + "".join(DASH if hit else symbol for hit, symbol in zip(hits, text[1:], strict=True))

    @cached_property
    def riddle(self) -> list[tuple[str, str]]:
        """Reduced and whole, symbol by symbol: the run of words that has the most dashes."""
        runs = self._passage_runs or self._unprinted_runs([SPARE_WORDS[self.game.language.code]])
        text = max(runs, key=lambda run: (self.reduced_by_twin(run).count(DASH), len(run)), default="")
        return list(zip(self.reduced_by_twin(text), text, strict=True))

    @property
    def riddle_is_from_passage(self) -> bool:
        return bool(self._passage_runs)

    @cached_property
    def _passage_runs(self) -> list[str]:
        return self._unprinted_runs(self.unplayed_texts)

    def _unprinted_runs(self, texts: Sequence[str]) -> list[str]:
        """Runs of words that fit the boxes. What was played is printed in other questions."""
        runs = (
            SPACE.join(words[first : first + count])
            for words in map(str.split, texts)
            for first in range(len(words))
            for count in range(1, _RIDDLE_SYMBOLS // 2)
        )
        fitting = (run for run in runs if _FEWEST_RIDDLE_SYMBOLS <= len(run) <= _RIDDLE_SYMBOLS)
        return [run for run in fitting if run not in self._text]

    # Where the surprises fell

    @cached_property
    def spots(self) -> list[Spot]:
        return [Spot(turns[0].answer, _hit_percent(turns)) for turns in self._by_position]

    @cached_property
    def surprise_percent(self) -> int:
        """The three hardest symbols, and any that tie with them, were found at once this often or less."""
        return sorted(spot.percent for spot in self.spots)[:_SURPRISES_LISTED][-1]

    @cached_property
    def places(self) -> list[tuple[str, int]]:
        """How often each kind of position was found at once, hardest first."""
        by_place: dict[str, list[Turn]] = defaultdict(list)
        for place, turns in zip(self.game.mode.places(self.game.questions), self._by_position, strict=False):
            by_place[place] += turns
        return sorted(
            ((place, _hit_percent(turns)) for place, turns in by_place.items()), key=lambda row: row[1]
        )

    @cached_property
    def _text(self) -> str:
        return "".join(question.answer for question in self.game.questions)

    @cached_property
    def _by_position(self) -> list[list[Turn]]:
        reached = max(map(len, self.plays))
        return [[turns[at] for turns in self.plays if at < len(turns)] for at in range(reached)]

    @cached_property
    def _by_guess_number(self) -> dict[int | None, list[Turn]]:
        rows: dict[int | None, list[Turn]] = {}
        for turn in (turn for turns in self.plays for turn in turns):
            is_listed = turn.found and turn.misses < _GUESS_NUMBERS_LISTED
            rows.setdefault(turn.misses + 1 if is_listed else None, []).append(turn)
        return rows


def _hit_percent(turns: Sequence[Turn]) -> int:
    return percent(sum(turn.is_hit for turn in turns), len(turns))


def _log2(number: Decimal | int) -> Decimal:
    return Decimal(log2(number))


def _mark(turn: Turn) -> str:
    return str(turn.misses + 1) if turn.found else f"{turn.misses}+"
