"""Serving static files: collected on first use, compressed, and cached by browsers for good."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from filelock import FileLock
from whitenoise import WhiteNoise


class StaticFiles:
    def __init__(self) -> None:
        root = Path(settings.STATIC_ROOT)
        _collect_once(root)
        # STATIC_URL names the files' version, so an address never changes its content.
        self._files = WhiteNoise(
            None, root, settings.STATIC_URL, immutable_file_test=".", allow_all_origins=False
        ).files

    async def serve(self, request: HttpRequest) -> HttpResponse:
        """They are small, and reading one takes less than a trip to a thread would."""
        if request.path not in self._files:
            return HttpResponseNotFound("There is no such file.", content_type="text/plain")
        found = self._files[request.path].get_response(request.method, request.META)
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
