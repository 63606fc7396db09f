"""Be the codec, in a room: what each half sent, and how much of it the other half got back."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, F, Q, When
from django.db.models.functions import Abs, Length

from corpora.drawing import BY_MERIT, best_first
from corpora.models import Passage
from corpora.queries import drawn_passages
from corpora.text.languages import ENGLISH
from games.models import Round
from games.play.queries.attempts import states_of
from games.play.queries.passages import unreserved
from games.rules.moves import Turn
from games.rules.reduced_text import DASH, Message, dashes, reduce, team_guesses
from games.scoring.teams import HALF_NAMES


class Symbol(NamedTuple):
    text: str
    was_sent: bool
    came_back: bool
    was_tried: bool


@dataclass(frozen=True)
class Delivery:
    sender: str
    receiver: str
    passage: Passage
    symbols: list[Symbol]

    @property
    def sent(self) -> int:
        return sum(symbol.was_sent for symbol in self.symbols)

    @property
    def dashes(self) -> int:
        return len(self.symbols) - self.sent

    @property
    def tried(self) -> int:
        return sum(symbol.was_tried for symbol in self.symbols)

    @property
    def restored(self) -> int:
        return sum(symbol.came_back for symbol in self.symbols)


def second_passage(round_: Round) -> Passage | None:
    """As like the planned one as any, and new to the room."""
    earlier = Round.objects.filter(room=round_.room_id).values_list("messages", flat=True)
    used = [round_.passage_id, *(message["passage_id"] for messages in earlier for message in messages)]
    others = unreserved(drawn_passages(Passage.Pool.OPEN, ENGLISH.code)).exclude(pk__in=used)
    long_enough = others.alias(symbols=Length("text")).filter(symbols__gte=round_.length)
    distance = Abs(F("difficulty") - round_.passage.difficulty)
    is_alike = Q(corpus__origin=round_.passage.corpus.origin)
    order = (Case(When(is_alike, then=0), default=1), best_first(), distance, *BY_MERIT, "?")
    return long_enough.order_by(*order).first()


def first_step(restoring: Round) -> Round:
    return Round.objects.get(room=restoring.room_id, number=restoring.number - 1)


def reduced_messages(reducing: Round) -> list[Message]:
    messages: list[Message] = reducing.messages
    return [
        {**message, "reduced": reduce(message["text"], _plays(reducing, half))}
        for half, message in enumerate(messages)
    ]


def reductions(reducing: Round) -> list[Delivery]:
    """Only their counts may be shown: the texts are still to be restored."""
    return [_delivery(half, message, {}) for half, message in enumerate(reduced_messages(reducing))]


def deliveries(restoring: Round) -> list[Delivery]:
    found = []
    for half, message in enumerate(restoring.messages):
        places = dashes(message)
        plays = _plays(restoring, 1 - half)
        guesses = dict(zip(places, team_guesses(plays, len(places)), strict=True))
        found.append(_delivery(half, message, guesses, places[: max(map(len, plays), default=0)]))
    return found


def _delivery(half: int, message: Message, guesses: dict[int, str], tried: Collection[int] = ()) -> Delivery:
    symbols = [
        Symbol(symbol, message["reduced"][at] != DASH, guesses.get(at) == symbol, at in tried)
        for at, symbol in enumerate(message["text"])
    ]
    passage = Passage.objects.select_related("corpus").get(pk=message["passage_id"])
    return Delivery(HALF_NAMES[half], HALF_NAMES[1 - half], passage, symbols)


def _plays(round_: Round, half: int) -> list[tuple[Turn, ...]]:
    counted = round_.attempts.filter(half=half).counted_ids()
    return [state.turns for state in states_of(round_, counted).values()]
