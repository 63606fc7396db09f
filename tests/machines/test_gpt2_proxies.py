"""Downloading through the proxy that the environment names. The proxy here is the test's own."""

import os
import threading
from socketserver import BaseRequestHandler, TCPServer

import pytest
from huggingface_hub import close_session

from corpora.machines.download import ModelUnavailableError
from corpora.machines.gpt2.files import FILES


class NoSocksProxy(BaseRequestHandler):
    def handle(self):
        self.server.greetings.append(self.request.recv(9))
        self.request.sendall(b"nonsense")


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    close_session()  # The library reads the variables once for each session.
    with TCPServer(("127.0.0.1", 0), NoSocksProxy) as server:
        server.greetings, server.address = [], f"127.0.0.1:{server.server_address[1]}"
        monkeypatch.setenv("HF_ENDPOINT", f"http://{server.address}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
    close_session()


def test_a_socks_proxy_is_used_and_its_failure_is_an_ordinary_one(proxy, monkeypatch, tmp_path):
    monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
    with pytest.raises(ModelUnavailableError, match="cannot be reached"):
        FILES.folder(tmp_path)
    assert proxy.greetings[0].startswith(b"\x05")


@pytest.mark.parametrize("address", ["socks://{}", "socks4://{}", "http://{}x"])
def test_a_proxy_that_cannot_be_used_is_named(proxy, monkeypatch, tmp_path, address):
    monkeypatch.setenv("ALL_PROXY", address.format(proxy.address))
    with pytest.raises(ModelUnavailableError, match="ALL_PROXY"):
        FILES.folder(tmp_path)
