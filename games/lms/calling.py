"""Every request to a platform: to its own addresses alone, with no redirects, limited in time and size."""

import asyncio
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from games.lms.addresses import is_among, is_on_loopback, origin_of
from games.lms.troubles import Problem, Trouble, trouble_of_status

M = TypeVar("M", bound=BaseModel)

MOST_SECONDS = 8.0
MOST_BYTES = 256 * 1024


@dataclass(frozen=True)
class Reply:
    """A success, with what pylti1p3 reads of a `requests` response."""

    content: bytes
    ok: bool = True
    headers: dict[str, str] = field(default_factory=dict)

    def json(self) -> Any:
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise Trouble(Problem.UNREADABLE) from None

    def read_as(self, shape: type[M]) -> M:
        try:
            return shape.model_validate_json(self.content)
        except ValidationError:
            raise Trouble(Problem.UNREADABLE) from None


@dataclass(frozen=True)
class Caller:
    """It stands in for pylti1p3's session, which has none of these limits. It raises `Trouble`."""

    origins: Collection[str]

    def check(self, url: str) -> None:
        if not is_among(url, self.origins):
            raise Trouble(Problem.UNLISTED, origin_of(url) or "?")

    def get(self, url: str, headers: dict[str, str] | None = None) -> Reply:
        return self._call("GET", url, headers)

    def post(self, url: str, data: str | dict[str, str], headers: dict[str, str] | None = None) -> Reply:
        return self._call("POST", url, headers, **{"content" if isinstance(data, str) else "data": data})

    def _call(self, method: str, url: str, headers: dict[str, str] | None, **body: Any) -> Reply:
        self.check(url)
        ours = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "guessgame"}
        return asyncio.run(_exchange(method, url, headers=ours | (headers or {}), **body))


async def _exchange(method: str, url: str, **request: Any) -> Reply:
    """Asynchronous for the sake of one deadline over it all, which a trickle of bytes cannot put off."""
    import httpx2

    content = b""
    try:
        async with (
            httpx2.AsyncClient(timeout=None, trust_env=not is_on_loopback(url)) as client,
            asyncio.timeout(MOST_SECONDS),
            client.stream(method, url, **request) as response,
        ):
            if not response.is_success:
                raise trouble_of_status(response.status_code)
            async for chunk in response.aiter_raw():
                if len(content := content + chunk) > MOST_BYTES:
                    raise Trouble(Problem.UNREADABLE)
    except TimeoutError:
        raise Trouble(Problem.SLOW) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError):
        raise Trouble(Problem.DOWN) from None
    return Reply(content)
