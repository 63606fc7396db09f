"""Writing, asking and answering an exit question."""

from random import Random
from typing import Any

from django.db import transaction

from corpora.errors import Refusal
from games.classroom.queries.exit_questions import asked_in
from games.classroom.queries.plans import question_of
from games.classroom.scenes.exit import EXIT, EXIT_ANSWER
from games.models import AskedQuestion, ExitAnswer, Plan, PlannedQuestion, Room, Seat
from games.rooms.queries.seats import players_seats
from games.shared.locks import locked

_CHANCE_THAT_SIMULATED_KNOW = 0.5


@transaction.atomic
def write_question(plan: Plan, **wording: Any) -> None:
    locked(Plan, plan.pk)
    PlannedQuestion.objects.update_or_create(plan=plan, defaults=wording)


@transaction.atomic
def follow_scene(room_id: int) -> None:
    """Ask the question, or close it, if the room now shows that. Once answered, its wording is fixed."""
    room = locked(Room, room_id)
    if room.scene not in (EXIT.key, EXIT_ANSWER.key) or room.plan is None:
        return
    question = asked_in(room.pk)
    if question is None or (room.scene == EXIT.key and not question.answers.exists()):
        wording = question_of(room.plan).wording | {"is_revealed": False}
        question, _ = AskedQuestion.objects.update_or_create(room=room, defaults=wording)
        _answer_for_simulated(question)
    if room.scene == EXIT_ANSWER.key:
        AskedQuestion.objects.filter(pk=question.pk).update(is_revealed=True)


@transaction.atomic
def answer_question(seat: Seat, choice: int) -> None:
    """The latest answer stands. One that comes too late, or from a seat that has moved, is not taken."""
    room = locked(Room, seat.room_id)
    question = asked_in(room.pk)
    is_seated = players_seats(room.pk).filter(pk=seat.pk, player=seat.player_id).exists()
    if question is None or question.is_revealed or room.scene != EXIT.key or not is_seated:
        raise Refusal("The question has closed, so that answer was not counted.")
    if choice >= len(question.choices):
        raise Refusal("That is not one of the answers.")
    ExitAnswer.objects.update_or_create(seat=seat, defaults={"question": question, "choice": choice})


def _answer_for_simulated(question: AskedQuestion) -> None:
    chance = Random(question.room_id)
    ExitAnswer.objects.bulk_create(
        ExitAnswer(
            question=question,
            seat=seat,
            choice=question.right
            if chance.random() < _CHANCE_THAT_SIMULATED_KNOW
            else chance.randrange(len(question.choices)),
        )
        for seat in players_seats(question.room_id).filter(is_simulated=True)
    )
