"""Serving static files: collected on first use, compressed, and cached by browsers for good."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from filelock import FileLock
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        _collect_once(Path(settings.STATIC_ROOT))
        super().__init__(get_response)

    def immutable_file_test(self, path: str, url: str) -> bool:
        """STATIC_URL names the files' version, so an address never changes its content."""
        return not settings.DEBUG

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Send the file whole: under ASGI, Django warns each time it is asked to stream one."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status), headers=dict(found.headers))
        if found.file:
            with found.file as file:
                response.content = file.read()
        return response


def _collect_once(root: Path) -> None:
    finished = root.with_suffix(".collected")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.parent / "collect.lock", mode=0o600):
        if not finished.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            finished.touch()
