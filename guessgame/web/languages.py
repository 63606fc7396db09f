"""Choosing a page's language, and giving scripts their sentences in it."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseStorageFinder
from django.core.files.storage import FileSystemStorage
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.views.i18n import JavaScriptCatalog


class PageLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):  # Its pages would be half Django's words and half ours.
            translation.activate(settings.LANGUAGE_CODE)
        else:
            super().process_request(request)


class CatalogueFinder(BaseStorageFinder):
    """Django's JavaScript catalogues as static files, so that a hall's requests for them hold up no page."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self._root = Path(settings.STATIC_ROOT).with_suffix(".catalogues")
        super().__init__(FileSystemStorage(self._root), *args, **options)

    def list(self, *args: Any, **options: Any) -> Any:
        self._write()
        return super().list(*args, **options)

    def find(self, *args: Any, **options: Any) -> Any:
        self._write()
        return super().find(*args, **options)

    def _write(self) -> None:
        """Only when they are wanted: Django's checks make a finder for every command."""
        (self._root / "catalogues").mkdir(parents=True, exist_ok=True)
        for code, _ in settings.LANGUAGES:
            with translation.override(code):
                script = JavaScriptCatalog(packages=["games"], kwargs={}).get(HttpRequest(), packages="games")
            (self._root / "catalogues" / f"{code}.js").write_bytes(script.content)
