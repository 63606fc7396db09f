"""A message that the visitor may see, and its price under each predictor."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from statistics import fmean

from django.db.models import Exists, F, OuterRef

from corpora.drawing import BY_MERIT, best_first
from corpora.machines.registry import LETTER_NGRAMS, MACHINES
from corpora.marks import translatable
from corpora.models import Passage
from corpora.queries import drawn_passages, played_by_model, symbol_forecasts_for
from corpora.starter.ngrams import starter_ngram
from corpora.text.languages import ENGLISH, SPACE
from games.lab.maths.codec import code_bits
from games.models import DEFAULT_ROUND_LENGTH, Attempt
from games.play.queries.attempts import own_attempts
from games.play.queries.passages import unreserved
from games.play.queries.results import result_of
from games.rooms.formats.registry import FORMATS
from games.rules.mode import Mode
from games.rules.registry import MODES

BLIND_BITS = log2(ENGLISH.alphabet_size)


@dataclass(frozen=True)
class Price:
    key: str
    name: str  # This and the description are English marks.
    description: str
    bits: Sequence[float]  # At each symbol.
    cross_entropy: float | None = None  # Only where `bits` are a game's scores instead.

    @property
    def total_bits(self) -> float:
        return sum(self.bits)

    @property
    def bits_a_letter(self) -> float:
        return fmean(self.bits)


@dataclass(frozen=True)
class PricedMessage:
    text: str
    predictors: Sequence[Price]
    passage: Passage | None = None
    mode: Mode | None = None  # If set, every price is a score in this mode. If not, a cross-entropy.

    @property
    def keys(self) -> list[str]:
        return [price.key for price in self.predictors]

    @property
    def prices(self) -> list[Price]:
        """Dearest first."""
        blind = Price(
            "blind",
            translatable("No guessing"),
            translatable("With no guessing, every letter costs the same."),
            [BLIND_BITS] * len(self.text),
        )
        return sorted((blind, *self.predictors), key=lambda price: -price.total_bits)

    @property
    def featured(self) -> Price:
        """The visitor's own, or else the cheapest."""
        return min(self.predictors, key=lambda price: (price.key != "you", price.total_bits))


def typed_message(folded: str) -> PricedMessage:
    bits = {key: code_bits(starter_ngram(each.order), folded) for key, each in LETTER_NGRAMS.items()}
    return PricedMessage(folded, [_machine_price(key, each) for key, each in bits.items()])


def latest_round_message(player_id: int) -> PricedMessage | None:
    """From a public English passage that the player played to the end, a letter at a time."""
    finished = own_attempts(player_id).filter(
        score__isnull=False,
        charged_symbols=0,
        position__gte=F("round__length"),
        round__format__in=[key for key, each in FORMATS.items() if each.ranks_players],
        round__mode__in=[key for key, mode in MODES.items() if mode.unit == "letter"],
        round__passage__corpus__is_public=True,
        round__passage__corpus__language=ENGLISH.code,
        round__passage__hidden=False,
    )
    attempt = finished.order_by("-closed_at").first()
    result = attempt and result_of(attempt)
    if not result:
        return None
    prices = [
        Price(
            each.key, each.name, each.description, [turn.cost_bits for turn in each.turns], each.cross_entropy
        )
        for each in result.machines
    ]
    you = Price("you", translatable("You"), "", [turn.cost_bits for turn in result.you.turns])
    text = "".join(turn.answer for turn in result.you.turns)
    return PricedMessage(text, [*prices, you], result.attempt.round.passage, result.game.mode)


def open_message() -> PricedMessage | None:
    """An open passage that no lesson has planned and nobody is in the middle of."""
    in_play = Attempt.objects.filter(round__passage=OuterRef("pk"), closed_at=None)
    free = unreserved(drawn_passages(Passage.Pool.OPEN, ENGLISH.code)).filter(~Exists(in_play))
    passage = free.order_by(best_first(), *BY_MERIT, played_by_model().desc(), "difficulty", "pk").first()
    if passage is None:
        return None
    text = f"{passage.text} "[: DEFAULT_ROUND_LENGTH + 1].rpartition(SPACE)[0]
    prices = [
        _machine_price(key, [each.surprisal_bits for each in stored.unpack(ENGLISH.alphabet)[: len(text)]])
        for key, stored in symbol_forecasts_for(passage).items()
    ]
    return PricedMessage(text, prices, passage)


def _machine_price(key: str, bits: Sequence[float]) -> Price:
    return Price(key, MACHINES[key].name, MACHINES[key].description, bits)
