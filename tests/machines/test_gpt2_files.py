"""Downloads, from a stand-in for the hub on loopback. The real hub is used by the gpt2_folder fixture."""

import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from corpora.machines import download
from corpora.machines.download import ModelUnavailableError
from corpora.machines.gpt2.files import FILES, MERGES, VOCABULARY, WEIGHTS
from corpora.machines.gpt2.predictor import Gpt2Predictor

model_folder, TOTAL_BYTES = FILES.folder, FILES.total_bytes


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        self.body = self.server.alter((self.server.folder / self.path.rpartition("/")[2]).read_bytes())
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", '"tag"')
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(gpt2_folder, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.requests, server.status, server.alter = gpt2_folder, [], 200, bytes
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(gpt2_folder, tmp_path):
    """Has every file but the vocabulary."""
    (tmp_path / WEIGHTS.name).symlink_to(gpt2_folder / WEIGHTS.name)
    shutil.copy(gpt2_folder / MERGES.name, tmp_path)
    return tmp_path


def test_only_what_is_missing_is_downloaded_and_only_once(hub, folder):
    (folder / "partial").mkdir()
    (folder / "partial" / "left by a killed worker").touch()
    reports = []
    assert model_folder(folder, lambda *report: reports.append(report)) == folder
    assert reports[0] == (TOTAL_BYTES - VOCABULARY.size, TOTAL_BYTES)
    assert reports[-1] == (TOTAL_BYTES, TOTAL_BYTES)
    assert not (folder / "partial").exists()
    assert not any(
        "authorization" in headers or "agent/" in headers["user-agent"] for headers in hub.requests
    )
    hub.requests.clear()
    model_folder(folder)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("alter", "cause"), [(bytes.upper, "is damaged"), (lambda body: body[:99], "cut short")]
)
def test_a_bad_download_is_removed_and_the_next_try_recovers(hub, folder, alter, cause):
    hub.alter = alter
    with pytest.raises(ModelUnavailableError, match=cause):
        model_folder(folder)
    assert not list(folder.rglob(VOCABULARY.name))
    hub.alter = bytes
    assert (model_folder(folder) / VOCABULARY.name).stat().st_size == VOCABULARY.size


def test_a_file_that_has_gone_bad_is_downloaded_again(hub, folder):
    (folder / VOCABULARY.name).write_bytes(bytes(VOCABULARY.size))
    assert (model_folder(folder) / VOCABULARY.name).read_bytes().startswith(b"{")


def test_a_refusal_is_explained(hub, tmp_path):
    hub.status = 403
    with pytest.raises(ModelUnavailableError, match=r"refused it \(HTTP 403\)"):
        model_folder(tmp_path)


@pytest.mark.parametrize(
    ("listens", "cause"), [(False, "cannot be reached"), (True, "did not answer in time")]
)
def test_a_hub_that_is_absent_or_silent_is_explained(tmp_path, monkeypatch, listens, cause):
    monkeypatch.setattr(download, "_FIRST_ANSWER_SECONDS", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port.getsockname()[1]}")
        with pytest.raises(ModelUnavailableError, match=cause):
            model_folder(tmp_path)


def test_a_named_folder_is_used_as_it_is_and_never_repaired(hub, folder, gpt2_folder, monkeypatch):
    monkeypatch.setenv("GUESSGAME_MODEL_DIR", str(folder))
    with pytest.raises(ModelUnavailableError, match=r"vocab\.json in .* is missing"):
        model_folder(folder / "cache")
    (folder / VOCABULARY.name).write_text("{")
    with pytest.raises(ModelUnavailableError, match="cut short, at 1 of"):
        model_folder(folder / "cache")
    assert (folder / VOCABULARY.name).read_text() == "{"
    shutil.copy(gpt2_folder / VOCABULARY.name, folder)
    assert model_folder(folder / "cache") == folder
    assert hub.requests == []


def test_loading_truncated_weights_names_the_file(tmp_path):
    (tmp_path / WEIGHTS.name).write_bytes(bytes(1000))
    with pytest.raises(ModelUnavailableError, match=r"model\.safetensors .* is cut short"):
        Gpt2Predictor.load(tmp_path)
