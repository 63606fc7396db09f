"""Who is calling, by socket or by HTTP. No middleware runs on the live path.

A socket outlives the request that opened it, so its session is checked again for as long as it lasts.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from time import monotonic
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import parse_cookie

from games.accounts.sessions import Holder, ended_sessions, holders_of_sessions
from games.live.batches import Batches
from games.live.database import in_thread, report_outage
from games.live.shared_tasks import shared_task
from games.rooms.queries.rooms import room_on_screen

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 2
SECONDS_REMEMBERED = 6  # Since a caller's last request.

HangUp = Callable[[], Awaitable[None]]
FindHolder = Callable[[Mapping[str, str]], Awaitable[Holder | None]]

_holder_of_session: Batches[str, Holder | None] = Batches(holders_of_sessions, longest_rest_seconds=0.01)


def is_own_origin(headers: Mapping[str, str]) -> bool:
    """Another site's page must not play with our cookie. Programs that are not browsers send no origin."""
    if "origin" not in headers:
        return True
    ours = {headers.get("host", ""), urlsplit(settings.PUBLIC_URL).netloc} - {""}
    return headers["origin"].partition("://")[2].lower() in {host.lower() for host in ours}


async def calling_holder(headers: Mapping[str, str]) -> Holder | None:
    session_key = _session_key(headers)
    return await _holder_of_session(session_key) if session_key.isalnum() else None


async def playing_holder(headers: Mapping[str, str]) -> Holder | None:
    """For the requests of a round in play. Like a socket's, their session is checked every two seconds."""
    if holder := session_watch.holder_of(_session_key(headers)) or await calling_holder(headers):
        session_watch.remember(holder)
    return holder


def _session_key(headers: Mapping[str, str]) -> str:
    return parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")


async def identify(
    headers: Mapping[str, str], screen_key: str | None, find_holder: FindHolder = calling_holder
) -> tuple[Holder | None, int | None]:
    """A player's session, or else the id of the room that a projector shows."""
    if not screen_key:
        return await find_holder(headers), None
    room = await in_thread(room_on_screen, screen_key)
    return None, room.pk if room else None


class SessionWatch:
    def __init__(self) -> None:
        self._holders: dict[HangUp, Holder] = {}
        self._known: dict[str, Holder] = {}  # Sockets' and callers', by session key.
        self._called_at: dict[Holder, float] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, hang_up: HangUp, holder: Holder) -> None:
        self._watch(holder)
        self._holders[hang_up] = holder

    def remember(self, holder: Holder) -> None:
        self._watch(holder)
        self._called_at[holder] = monotonic()

    def holder_of(self, session_key: str) -> Holder | None:
        return self._known.get(session_key) if self._task and not self._task.done() else None

    def _watch(self, holder: Holder) -> None:
        if self._task is None or self._task.done():
            self._known, self._called_at = {}, {}
            self._task = shared_task(self._run())
        self._known[holder.session_key] = holder

    def discard(self, hang_up: HangUp) -> None:
        self._holders.pop(hang_up, None)

    async def _run(self) -> None:
        while self._holders or self._called_at:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            try:
                await self._check()
            except DatabaseError as error:
                report_outage(error)
            except Exception:
                logger.exception("Sockets' sessions could not be checked")

    async def _check(self) -> None:
        lately = monotonic() - SECONDS_REMEMBERED
        self._called_at = {holder: at for holder, at in self._called_at.items() if at > lately}
        holders = list({*self._holders.values(), *self._called_at})
        try:
            ended = await in_thread(ended_sessions, holders)
        except Exception:
            self._known = {}
            raise
        self._known = {each.session_key: each for each in holders if each.session_key not in ended}
        for hang_up in [each for each, holder in self._holders.items() if holder.session_key in ended]:
            self.discard(hang_up)
            await hang_up()


session_watch = SessionWatch()
