"""Every format, by key. Nothing else may branch on which format is in play."""

from games.rooms.formats.codec import Codec, Restore
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.formats.final import Final
from games.rooms.formats.format import Format
from games.rooms.formats.race import Race
from games.rooms.formats.teams import Teams
from games.rooms.formats.vote import RoomVote
from games.shared.wording import worded

DEFAULT_FORMAT: Format = Race()
FORMATS: dict[str, Format] = {
    each.key: each
    for each in (DEFAULT_FORMAT, Teams(), RoomVote(), ShannonsCurve(), Codec(), Restore(), Final())
}


def plannable_formats() -> list[tuple[str, str]]:
    """Keys, and names in the page's language. A later step is not planned by itself."""
    later_steps = {each.next_step.key for each in FORMATS.values() if each.next_step}
    return [
        (key, worded(each.name))
        for key, each in FORMATS.items()
        if each.is_plannable and key not in later_steps
    ]
