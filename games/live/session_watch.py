"""A socket outlives the request that opened it, so its session is checked again for as long as it lasts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError

from games.accounts.sessions import Holder, ended_sessions
from games.live.database import in_thread, report_outage

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 2

HangUp = Callable[[], Awaitable[None]]


class SessionWatch:
    def __init__(self) -> None:
        self._holders: dict[HangUp, Holder] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, hang_up: HangUp, holder: Holder) -> None:
        self._holders[hang_up] = holder
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def discard(self, hang_up: HangUp) -> None:
        self._holders.pop(hang_up, None)

    async def _run(self) -> None:
        while self._holders:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            try:
                await self._check()
            except DatabaseError as error:
                report_outage(error)
            except Exception:
                logger.exception("Sockets' sessions could not be checked")

    async def _check(self) -> None:
        ended = await in_thread(ended_sessions, list(self._holders.values()))
        for hang_up in [each for each, holder in self._holders.items() if holder.session_key in ended]:
            self.discard(hang_up)
            await hang_up()


session_watch = SessionWatch()
