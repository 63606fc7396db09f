"""Talks to an arena as docs/arena-protocol.md describes. Any message is safe to send again."""

import sys
import time
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import httpx2
from socksio import SOCKSError
from tqdm import tqdm

from corpora.errors import UserError
from guessgame.entrant.predictor_file import PredictorFile

PATIENCE_SECONDS = 120  # Enough for the server to be restarted.
SECONDS_BETWEEN_TRIES = 1
_WORTH_RESENDING = {429, 502, 503, 504}

Reply = dict[str, Any]


class ArenaClient:
    def __init__(self, address: str, token: str) -> None:
        """`address` may be that of any of the site's pages."""
        try:
            parts = urlsplit(address.strip())
            self._site = f"{parts.scheme}://{parts.netloc}"
            self._url = httpx2.URL(f"{self._site}/live/arena/")
            if self._url.scheme not in ("http", "https") or not self._url.host or parts.port == 0:
                raise ValueError(address)
        except (httpx2.InvalidURL, ValueError):
            raise UserError(
                f"{address} is not a site’s address. Begin it with https:// or http://."
            ) from None
        self._token = token
        self._http = httpx2.Client(timeout=httpx2.Timeout(PATIENCE_SECONDS, connect=10))
        self._has_answered = False

    def close(self) -> None:
        self._http.close()

    def ask(self, **message: Any) -> Reply:
        gives_up_at = time.monotonic() + PATIENCE_SECONDS
        for tries in count():
            if reply := self._try({"token": self._token, **message}):
                return reply
            if time.monotonic() > gives_up_at:
                break
            if tries == 0:
                tqdm.write("Waiting for the server…", file=sys.stderr)
            time.sleep(SECONDS_BETWEEN_TRIES)
        raise UserError(f"{self._site} has stopped answering. Give the same command later to carry on.")

    def _try(self, message: dict[str, Any]) -> Reply | None:
        try:
            response = self._http.post(self._url, json=message)
        except (httpx2.HTTPError, SOCKSError) as error:
            if self._has_answered:
                return None
            raise UserError(f"Cannot reach {self._site}: {error}. Check the address.") from None
        if response.status_code in _WORTH_RESENDING:
            return None
        if response.is_redirect:
            raise UserError(f"{self._site} redirects to {response.headers['location']}. Use that address.")
        try:
            reply: Reply = response.json()
            if reply["type"] == "error":
                raise UserError(reply["message"])
        except (ValueError, TypeError, KeyError):
            raise UserError(
                f"{self._site} did not answer as an arena (HTTP {response.status_code}). Check the address."
            ) from None
        self._has_answered = True
        return reply


def play_run(client: ArenaClient, run: Reply, predictor: PredictorFile) -> Reply:
    """Forecasts whatever is left of a run, and gives its result."""
    passages, result = run["passages"], run["result"]
    total = sum(passage["length"] for passage in passages)
    done = sum(len(passage["seen"]) for passage in passages)
    position = run["position"]
    with tqdm(total=total, initial=done, unit=" symbols", leave=False, disable=None) as bar:
        while result is None:
            going = [passage for passage in passages if position < passage["length"]]
            given = iter(
                predictor.forecast([(each["opening"], each["seen"]) for each in going], run["alphabet"])
            )
            weights = [next(given) if position < passage["length"] else None for passage in passages]
            revealed = client.ask(type="forecast", run=run["run"], position=position, weights=weights)
            for passage, symbol in zip(passages, revealed["symbols"], strict=True):
                passage["seen"] += symbol or ""
            position, result = position + 1, revealed["result"]
            bar.update(len(going))
    return dict(result)
