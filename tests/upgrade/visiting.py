"""A visitor who knows the site only by its addresses and docs/protocol.md, and so suits any release."""

import csv
import io
import time

import httpx
from openpyxl import load_workbook

from tests.support.protocol_client import ProtocolClient

PASSWORD = "tide boat gull"


class Visitor(ProtocolClient):
    def __init__(self, site_url, cookies=None):
        self.http = httpx.Client(base_url=site_url, trust_env=False, follow_redirects=True, timeout=60)
        for name, value in (cookies or {}).items():
            self.http.cookies.set(name, value, domain=self.http.base_url.host)

    def get(self, path):
        return self.http.get(path).raise_for_status()

    def post(self, path, **form):
        if "guessgame_csrf" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.http.cookies["guessgame_csrf"]}
        return self.http.post(path, data=form, headers=headers).raise_for_status()

    def ask(self, message, path="/live/"):
        while (reply := self.http.post(path, json=message).json()[0]).get("code") == "too_fast":
            time.sleep(0.5)
        assert reply["type"] != "error", reply
        return reply

    def join(self, code, name=""):
        return self.ask({"type": "join", "room": code, "name": name}, "/live/join/")

    def watch(self, code):
        return self.ask({"type": "watch", "room": code})

    def start(self, path, **form):
        """Post a form that leads to a round, and give the attempt."""
        self.attempt = self.post(path, **form).url.path.split("/")[2]
        return self.attempt

    def play(self, symbols=" e", until=None):
        """At each position try these symbols, or one word, and then give up. Gives the last snapshot."""
        snapshot = self.resume()
        tries = ["the"] if snapshot["mode"] == "words" else symbols
        bet = {"confidence": snapshot["confidences"][0]} if snapshot["confidences"] else {}
        for _ in range(self.position, until or snapshot["length"]):
            if not any(self.guess(value, **bet)["turn"] for value in tries):
                self.guess(None)
        return self.resume()

    def sheets(self, path):
        """Each sheet of a workbook, as a list of rows keyed by heading."""
        book = load_workbook(io.BytesIO(self.get(path).content))
        tables = {sheet.title: list(sheet.values) for sheet in book}
        return {
            title: [dict(zip(headings, row, strict=True)) for row in rows]
            for title, (headings, *rows) in tables.items()
        }

    def csv_rows(self, path):
        return list(csv.DictReader(io.StringIO(self.get(path).content.decode("utf-8-sig"))))
