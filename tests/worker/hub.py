"""A stand-in for Hugging Face on loopback, which serves GPT-2's real files once it is opened."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from corpora.machines.gpt2.files import FILES
from tests.support.live_site import free_port

SHA256 = {file.name: file.sha256 for file in FILES.each}


class Hub:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.damages_files = False
        self.may_finish_weights = threading.Event()
        self._server = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.may_finish_weights.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()

    def open(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.hub = self
        threading.Thread(target=self._server.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        *_, revision, name = self.path.split("/")
        self.file = self.server.hub.folder / name
        self.send_response(200)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", f'"{SHA256[name]}"')
        self.send_header("Content-Length", self.file.stat().st_size)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        hub, size = self.server.hub, self.file.stat().st_size
        if hub.damages_files:
            self.wfile.write(bytes(size))
            return
        with self.file.open("rb") as stream:
            if self.file.suffix == ".safetensors":
                self.wfile.write(stream.read(size // 8))
                hub.may_finish_weights.wait()
            shutil.copyfileobj(stream, self.wfile)

    def log_message(self, *arguments):
        pass
