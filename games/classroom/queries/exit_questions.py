"""How a class has answered its exit question."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.models import AskedQuestion, ExitAnswer, Seat
from games.rooms.queries.seats import held_seats


class Bar(NamedTuple):
    letter: str
    text: str
    chosen_by: int
    is_right: bool


@dataclass(frozen=True)
class Tally:
    question: AskedQuestion
    counts: Counter[int]

    @classmethod
    def of(cls, question: AskedQuestion, choices: Iterable[int]) -> "Tally":
        return cls(question, Counter(choices))

    @property
    def answered(self) -> int:
        return self.counts.total()

    @property
    def right(self) -> int:
        return self.counts[self.question.right]

    @property
    def bars(self) -> list[Bar]:
        return [
            Bar(letter, text, self.counts[at], at == self.question.right)
            for at, (letter, text) in enumerate(self.question.lettered)
        ]


def asked_in(room_id: int) -> AskedQuestion | None:
    return AskedQuestion.objects.filter(room=room_id).first()


def tally_in(room_id: int) -> Tally | None:
    question = asked_in(room_id)
    if question is None:
        return None
    return Tally.of(question, question.answers.filter(seat__removed=False).values_list("choice", flat=True))


def yet_to_answer(room_id: int) -> int:
    return (
        held_seats(room_id)
        .exclude(pk__in=ExitAnswer.objects.filter(seat__room=room_id).values("seat"))
        .count()
    )


def choice_of(seat: Seat) -> int | None:
    return ExitAnswer.objects.filter(seat=seat).values_list("choice", flat=True).first()
