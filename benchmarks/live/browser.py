"""A browser's cookies and cache, without its scripts."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from posixpath import dirname, join, normpath

import aiohttp

CONNECTIONS = 6  # What a browser opens to one site.
_LINKED = re.compile(r'(?:src|(?<!apple-touch-icon" )href)="(/static/[^"]+)"')
_IMPORTED = re.compile(r'^(?:import|}) .*?"(.+\.js)"', re.M)

_imports: dict[str, list[str]] = {}  # Each file is read once a run. After that it is only fetched.
_seen_by_anyone: set[str] = set()


class Browser:
    def __init__(self, http: aiohttp.ClientSession, network: int = 0, is_new: bool = False) -> None:
        """Those on one `network` share an address. Only a new browser starts with an empty cache."""
        self.http = http
        self.cookies: dict[str, str] = {}
        self.cache = set() if is_new else _seen_by_anyone
        self.bytes_loaded = 0  # Of pages and their files, as sent.
        self._address = f"127.1.{network // 250}.{network % 250 + 1}"

    @property
    def headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-Forwarded-For": self._address}

    async def request(self, method: str, path: str, body: str | None = None) -> bytes:
        headers = self.headers | ({"Content-Type": "application/json"} if body else {})
        async with self.http.request(method, path, headers=headers, data=body) as response:
            return await self._body_of(response)

    async def submit(self, path: str, **fields: object) -> str:
        """Posts a form, and gives the address that it leads to."""
        headers = self.headers | {"X-CSRFToken": self.cookies["guessgame_csrf"]}
        async with self.http.post(path, headers=headers, data=fields, allow_redirects=False) as response:
            await self._body_of(response)
            return response.headers.get("Location", "")

    async def visit(self, path: str) -> str:
        """A page or a part of one, and the files that it needs."""
        async with self.http.get(path, headers=self.headers) as response:
            page = (await self._body_of(response)).decode()
            self.bytes_loaded += response.content_length or len(page)
        await self.load(_LINKED.findall(page))
        return page

    async def load(self, addresses: Iterable[str]) -> None:
        while wanted := set(addresses) - self.cache:
            self.cache |= wanted
            queue = iter(wanted)
            await asyncio.gather(*(self._fetch(queue) for _ in range(min(CONNECTIONS, len(wanted)))))
            addresses = [each for address in wanted for each in _imports[address]]

    async def _fetch(self, queue: Iterator[str]) -> None:
        for address in queue:
            is_unread = address not in _imports
            async with self.http.get(address, auto_decompress=is_unread) as response:
                body = await self._body_of(response)
                self.bytes_loaded += response.content_length
            if is_unread:
                names = _IMPORTED.findall(body.decode(errors="replace"))
                _imports[address] = [normpath(join(dirname(address), name)) for name in names]

    async def _body_of(self, response: aiohttp.ClientResponse) -> bytes:
        response.raise_for_status()
        self.cookies |= {name: morsel.value for name, morsel in response.cookies.items()}
        return await response.read()


def http_to(url: str) -> aiohttp.ClientSession:
    """Every browser shares its connections, as they do behind a proxy."""
    return aiohttp.ClientSession(
        url, connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
    )
