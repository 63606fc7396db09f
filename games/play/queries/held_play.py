"""A held round, turn by turn, for the operator to judge."""

from collections import defaultdict
from dataclasses import dataclass

from games.models import Attempt
from games.play.queries.rounds import puzzle_of


@dataclass(frozen=True)
class TurnToJudge:
    answer: str
    guesses: list[str]
    seconds: float
    cost_bits: float
    par_bits: float


def turns_to_judge(attempt: Attempt) -> list[TurnToJudge]:
    guesses, seconds, before = defaultdict(list), defaultdict[int, float](float), attempt.started_at
    for guess in attempt.guesses.order_by("seq"):
        guesses[guess.position].append(guess.value or "(gave up)")
        seconds[guess.position] += (guess.made_at - before).total_seconds()
        before = guess.made_at
    questions = puzzle_of(attempt.round).game.questions
    return [
        TurnToJudge(question.answer, guesses[position], seconds[position], cost_bits, par_bits)
        for position, (question, cost_bits, par_bits) in enumerate(
            zip(questions, attempt.costs, attempt.par, strict=False)
        )
    ]
