"""What a client may send. docs/protocol.md describes each message."""

from typing import Annotated, Literal, TypeVar
from uuid import UUID

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from corpora.errors import Refusal
from games.accounts.tokens import bare_code
from games.rules.moves import Kind, Move

MAX_MESSAGE_BYTES = 1024


def _room_code(typed: str) -> str:
    if len(code := bare_code(typed)) != 6:
        raise ValueError("a room’s code has six letters and digits")
    return code


RoomCode = Annotated[str, AfterValidator(_room_code)]
T = TypeVar("T")


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Ping(Message):
    type: Literal["ping"]


class Watch(Message):
    type: Literal["watch"]
    room: RoomCode
    showing: bool = True


class Join(Message):
    """Only over HTTP, at an address of its own."""

    type: Literal["join"]
    room: RoomCode
    name: str | None = None
    same_player: bool = False


class Host(Message):
    type: Literal["host"]
    lesson: int = Field(ge=1, lt=2**63)


class Project(Message):
    type: Literal["project"]


class Vote(Message):
    type: Literal["vote"]
    room: RoomCode
    round: int
    position: int = Field(ge=0, le=10_000)
    value: str = Field(max_length=40)


class Resume(Message):
    type: Literal["resume"]
    attempt: UUID


class _Numbered(Message):
    attempt: UUID
    seq: int = Field(ge=1, le=100_000)
    position: int = Field(ge=0, le=10_000)
    ahead: bool = False


class Guess(_Numbered):
    type: Literal["guess"]
    value: str = Field(max_length=40)
    confidence: int | None = None

    @property
    def move(self) -> Move:
        return Move(Kind.GUESS, self.value, self.confidence)


class GiveUp(_Numbered):
    type: Literal["give_up"]

    @property
    def move(self) -> Move:
        return Move(Kind.GIVE_UP)


Incoming = Ping | Watch | Host | Project | Vote | Resume | Guess | GiveUp
_incoming: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
_join: TypeAdapter[Join] = TypeAdapter(Annotated[Join, Field(discriminator="type")])


def parse(data: bytes) -> Incoming | Refusal:
    return read_message(_incoming, data)


def parse_join(data: bytes) -> Join | Refusal:
    return read_message(_join, data)


def read_message(schema: TypeAdapter[T], data: bytes, most_bytes: int = MAX_MESSAGE_BYTES) -> T | Refusal:
    if len(data) > most_bytes:
        return Refusal("A message may have at most {most} bytes.", code="too_large", most=most_bytes)
    try:
        return schema.validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"][1:]))
        where = f"{field}: " if field else ""
        return Refusal("{fault}", code="malformed", fault=where + fault["msg"])
