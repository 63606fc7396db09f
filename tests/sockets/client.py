"""A client for the running site, over a real websocket."""

import json

import httpx
from websockets.sync.client import connect

from tests.support.protocol_client import ProtocolClient

PATIENCE_SECONDS = 60


class SocketClient(ProtocolClient):
    def __init__(self, site, http=None):
        self.site = site
        # There is no TLS here, and reading the certificates would be most of the cost of a client.
        self.http = http or httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS, verify=False)
        self.socket = None

    def post(self, path, **form):
        if "guessgame_csrf" not in self.http.cookies:
            self.http.get("/")
        response = self.http.post(
            path, data=form, headers={"X-CSRFToken": self.http.cookies["guessgame_csrf"]}
        )
        assert response.status_code == 302
        return response.headers["location"].split("/")[2]

    def join(self, code, name=None):
        (reply,) = self.http.post("/live/join/", json={"type": "join", "room": code, "name": name}).json()
        assert reply["type"] == "seated", reply
        return reply["room"]

    def connect(self, **options):
        self.close()
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = self.site.url.replace("http", "ws") + "/ws/"
        self.socket = connect(
            url, additional_headers={"Cookie": cookie}, proxy=None, **{"max_queue": None} | options
        ).__enter__()

    def close(self):
        if self.socket:
            self.socket.close()

    def send(self, message):
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE_SECONDS))

    def receive_until(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def ask(self, message):
        self.send(message)
        return self.receive_until(lambda reply: reply["type"] != "room")

    def play(self, **form):
        attempt = self.post("/play/", **form)
        self.connect()
        self.resume(attempt)
        return self.site.text_of(attempt)

    def stored(self):
        return self.site.guesses_of(self.attempt)
