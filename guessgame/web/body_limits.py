"""How large a request's body may be, which is decided from its headers alone."""

from typing import NamedTuple

from django.conf import settings
from django.urls import is_valid_path

from corpora.errors import Refusal
from corpora.reading.refusal import MAX_FILE_BYTES, MEGABYTE
from games.accounts.models import Player
from games.classroom.registers import reading as registers
from games.live.callers import calling_holder
from games.live.database import in_thread


class Limit(NamedTuple):
    most_bytes: int
    refusal: Refusal


ORDINARY = Limit(256 * 1024, Refusal("That is over the limit of 256 kB.", code="too_large"))
IMPORT = Limit(
    MAX_FILE_BYTES + MEGABYTE,
    Refusal("That is over the limit of {most} MB.", code="too_large", most=MAX_FILE_BYTES // MEGABYTE),
)
NOT_A_TEACHER = Refusal("Only a teacher who is signed in can send that much.", code="too_large")

_FOR_TEACHERS = {
    "new-import": IMPORT,
    "add-pupils": Limit(registers.MAX_FILE_BYTES + ORDINARY.most_bytes, registers.too_large()),
    # Its form carries the register's table back.
    "make-cards": Limit(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, registers.too_large()),
}


def limit_at(path: str) -> Limit:
    """Any but the ordinary one is for a teacher alone."""
    match = is_valid_path(path)
    return _FOR_TEACHERS.get(match.url_name or "", ORDINARY) if match else ORDINARY


async def calling_teacher_id(cookies: str) -> int | None:
    holder = await calling_holder({"cookie": cookies})
    if holder is None:
        return None
    return holder.player_id if await in_thread(_may_teach, holder.player_id) else None


def _may_teach(player_id: int) -> bool:
    return any(player.may_teach for player in Player.objects.filter(pk=player_id))
