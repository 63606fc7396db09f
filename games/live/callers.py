"""Who is calling, by socket or by HTTP. No middleware runs on the live path."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie

from games.accounts.sessions import Holder, holders_of_sessions
from games.live.batches import Batches
from games.live.database import in_thread
from games.rooms.queries.rooms import room_on_screen

_holder_of_session: Batches[str, Holder | None] = Batches(holders_of_sessions)


def is_own_origin(headers: Mapping[str, str]) -> bool:
    """Another site's page must not play with our cookie. Programs that are not browsers send no origin."""
    if "origin" not in headers:
        return True
    ours = {headers.get("host", ""), urlsplit(settings.PUBLIC_URL).netloc} - {""}
    return headers["origin"].partition("://")[2].lower() in {host.lower() for host in ours}


async def calling_holder(headers: Mapping[str, str]) -> Holder | None:
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    return await _holder_of_session(session_key) if session_key.isalnum() else None


async def identify(headers: Mapping[str, str], screen_key: str | None) -> tuple[Holder | None, int | None]:
    """A player's session, or else the id of the room that a projector shows."""
    if not screen_key:
        return await calling_holder(headers), None
    room = await in_thread(room_on_screen, screen_key)
    return None, room.pk if room else None
