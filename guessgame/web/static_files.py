"""Serving static files: collected on first use, compressed, and cached by browsers for good."""

from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.http.response import ResponseHeaders
from filelock import FileLock
from whitenoise import WhiteNoise

from guessgame.web.handlers import OnTheLoop

_MOST_REMEMBERED = 500
_PARTIAL = (b"range", b"if-none-match", b"if-modified-since")


class StaticFiles:
    """A newcomer asks for some forty, so a whole answer is remembered, and sent again as it was."""

    def __init__(self) -> None:
        root = Path(settings.STATIC_ROOT)
        _collect_once(root)
        # STATIC_URL names the files' version, so an address never changes its content.
        self._wsgi = WhiteNoise(
            _no_such_file, root, settings.STATIC_URL, immutable_file_test=".", allow_all_origins=False
        )
        self._afresh = OnTheLoop(self._serve)
        self._answers: dict[tuple[object, ...], list[Any]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if scope["method"] != "GET" or not headers.keys().isdisjoint(_PARTIAL):
            return await self._afresh(scope, receive, send)
        key = (scope["path"], headers.get(b"host"), headers.get(b"accept-encoding"))
        if (messages := self._answers.get(key)) is None:
            messages = []
            await self._afresh(scope, receive, partial(_note, messages))
            if len(self._answers) >= _MOST_REMEMBERED:
                self._answers.clear()
            if messages and messages[0]["status"] == HTTPStatus.OK:
                self._answers[key] = messages
        for message in messages:
            await send(message)

    async def _serve(self, request: HttpRequest) -> HttpResponse:
        """They are small, and reading one takes far less than a trip to a thread would."""
        response = HttpResponse()

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            response.status_code, response.headers = int(status[:3]), ResponseHeaders(dict(headers))

        response.content = self._wsgi(request.META, start_response)
        return response


async def _note(messages: list[Any], message: Any) -> None:
    messages.append(message)


def _no_such_file(_environment: object, start_response: StartResponse) -> list[bytes]:
    start_response("404 Not Found", [("Content-Type", "text/plain")])
    return [b"There is no such file."]


def _collect_once(root: Path) -> None:
    finished = root.with_suffix(".collected")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.parent / "collect.lock", mode=0o600):
        if not finished.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            finished.touch()
