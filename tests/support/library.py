"""A small library of our own passages, and a stand-in for its download site on loopback."""

import io
import threading
from dataclasses import replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from corpora.library.catalogue import Entry, Source
from corpora.library.unpacking import digest
from corpora.originals.passages import read_originals

REAL_ARCHIVES = Path(__file__).parents[3] / "shared" / "library"
needs_real_archives = pytest.mark.skipif(
    not REAL_ARCHIVES.is_dir(), reason="third-party text is not in the repository, and ../shared is absent"
)


_originals = cache(read_originals)


def stories(language, chosen=slice(None)):
    """The game's originals, laid out as a storybook source is."""
    return {
        f"{language.code}/{number:04}_story.md": (
            f"# {original.title}\n\n##\n{original.cut.printed}\n\n"
            f"##\n* License: [CC-BY]\n* Text: Writer {number}\n"
        ).encode()
        for number, original in list(enumerate(_originals(language)))[chosen]
    }


def entry_of(name, language, files, **fields):
    source = Source(f"someone/{name}", "0" * 40, 1)
    patterns = (f"{language.code}/*.md",)
    entry = Entry(
        source, language, name, name.title(), "", "CC BY", "stories", False, patterns, digest(files)
    )
    return replace(entry, **fields)


def zipped(files, method=ZIP_DEFLATED):
    stream = io.BytesIO()
    with ZipFile(stream, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(f"top-folder/{path}", content)
    return stream.getvalue()


class Mirror(ThreadingHTTPServer):
    """As GitHub does, it redirects and then gives no length, unless `length` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.archives, self.asked, self.length = {}, [], None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, *arguments):
        """A client hangs up on an archive that is too large."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, owner, name, *_ = self.path.split("/")
        if owner != "made":
            self.server.asked.append(self.path)
            self.send_response(302)
            self.send_header("Location", f"/made/{name}")
            return self.end_headers()
        self.send_response(200 if name in self.server.archives else 404)
        if self.server.length:
            self.send_header("Content-Length", self.server.length)
        self.end_headers()
        self.wfile.write(self.server.archives.get(name, b""))

    def log_message(self, *arguments):
        pass
