"""What a student's runner sends, and what it is told. docs/arena-protocol.md describes each message."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from corpora.errors import Refusal
from games.arena.queries.passages import played_text, run_passages, training_text
from games.arena.queries.runs import Progress
from games.live.incoming import Message, read_message
from games.models import Arena
from games.scoring.machine_figures import machine_figures

MAX_MESSAGE_BYTES = 128 * 1024

Reply = dict[str, Any]


class _FromEntry(Message):
    token: str = Field(max_length=100)


class Starter(_FromEntry):
    type: Literal["starter"]


class Start(_FromEntry):
    type: Literal["start"]
    final: bool = False
    program: str = Field("", pattern="^[ -~]{0,64}$")


class Forecast(_FromEntry):
    type: Literal["forecast"]
    run: int = Field(ge=1, lt=2**63)
    position: int = Field(ge=0, le=10_000)
    weights: list[Any]  # Checked by the rule that a student's own machine applies.


Incoming = Starter | Start | Forecast
_incoming: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def parse(data: bytes) -> Incoming | Refusal:
    return read_message(_incoming, data, MAX_MESSAGE_BYTES)


def starter(arena: Arena) -> Reply:
    practice = run_passages(arena.pk, is_final=False)
    return {
        "type": "starter",
        "language": arena.language,
        "training_text": training_text(arena),
        "passages": [{"lead_in": each.lead_in, "text": played_text(each)} for each in practice],
    }


def run(progress: Progress) -> Reply:
    return {
        "type": "run",
        "run": progress.run.pk,
        "arena": progress.arena.title,
        "final": progress.run.is_final,
        "language": progress.arena.language,
        "alphabet": progress.alphabet,
        "position": progress.position,
        "passages": [
            {"opening": passage.lead_in, "seen": text[: progress.position], "length": len(text)}
            for passage, text in zip(progress.passages, progress.texts, strict=True)
        ],
        "result": _result(progress, progress.position),
    }


def revealed(progress: Progress, position: int) -> Reply:
    """Only as far as each passage has a stored forecast, so that it is the same however often it is asked."""
    bits = [play.records["surprisal_bits"][position : position + 1].tolist() for play in progress.plays]
    return {
        "type": "revealed",
        "position": position,
        "symbols": [
            text[position] if paid else None for text, paid in zip(progress.texts, bits, strict=True)
        ],
        "bits": [round(paid[0], 4) if paid else None for paid in bits],
        "result": _result(progress, position + 1),
    }


def error(refusal: Refusal) -> Reply:
    return {"type": "error", "code": refusal.code, "message": str(refusal)}


def _result(progress: Progress, reached: int) -> Reply | None:
    return machine_figures(progress.plays, len(progress.alphabet)) if reached == progress.length else None
