"""The exit question, and then its answer."""

from typing import Any

from corpora.marks import translatable
from games.classroom.queries.exit_questions import tally_in
from games.classroom.scenes.scene import Scene
from games.models import Room


def _picture(room: Room) -> dict[str, Any]:
    return {"room": room, "tally": tally_in(room.pk)}


EXIT_ANSWER = Scene(
    "exit-answer",
    translatable("The right answer"),
    0,  # It is in the question's allowance.
    say=translatable("Here is how we answered, and here is the right answer."),
    ask=translatable("Why might someone choose one of the others?"),
    answers=(),
    picture=_picture,
)
EXIT = Scene(
    "exit",
    translatable("The exit question"),
    4,
    say=translatable(
        "One last question, on your own device. Answer by yourself. The class will see how many chose each"
        " answer, but not who. You can change your mind until I show the right one."
    ),
    ask=translatable("Has everyone answered?"),
    answers=(),
    picture=_picture,
    sequel=EXIT_ANSWER,
)
