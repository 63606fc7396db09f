"""Simulated players who keep guessing in one room, and resend as docs/protocol.md says."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import WebSocketException

from tests.sockets.client import SocketClient
from tests.support.live_site import wait_until

PLAYERS = 12
SECONDS_BETWEEN_GUESSES = 0.05


class Load:
    def __init__(self, site):
        self.site = site
        self.players = [SocketClient(site) for _ in range(PLAYERS)]
        self.code = self.players[0].post("/rooms/")
        for player in self.players[1:]:
            player.join(self.code)
        self.players[0].post(f"/r/{self.code}/start/", length=100)
        for player in self.players:
            player.acknowledged = []
            player.connect()
            player.send({"type": "watch", "room": self.code})
            player.resume(player.receive_until(lambda room: room["phase"] == "playing")["you"]["attempt"])
        self.text = site.text_of(self.players[0].attempt)
        self._stopping = threading.Event()
        self._threads = ThreadPoolExecutor(PLAYERS)
        self._playing = [self._threads.submit(self._play, player) for player in self.players]

    def plays_on(self):
        """Wait until everyone has had a few more verdicts."""
        wanted = [len(player.acknowledged) + 3 for player in self.players]

        def have_played():
            for playing in self._playing:
                assert not playing.done(), playing.result()
            return all(
                len(each.acknowledged) >= count for each, count in zip(self.players, wanted, strict=True)
            )

        wait_until(have_played, "everyone plays on")

    def stop(self):
        self._stopping.set()
        self._threads.shutdown()

    def check(self):
        """Every acknowledged guess is stored once and in order, and every screen is up to date."""
        self.plays_on()
        self.stop()
        for player in self.players:
            assert player.stored() == player.acknowledged
            if player.screen["you"]["position"] != player.position:
                player.receive_until(
                    lambda room, at=player.position: room.get("you", {}).get("position") == at
                )

    def _play(self, player):
        player.screen = {"you": {"position": 0}}
        for position, answer in enumerate(self.text[:99]):
            for value in (*"etaoinshrdlu".replace(answer, ""), answer):
                if self._stopping.wait(SECONDS_BETWEEN_GUESSES):
                    return
                self._send_until_answered(player, player.move(value, position=position))
                player.acknowledged.append(value)
                player.seq += 1
            player.position += 1

    def _send_until_answered(self, player, move):
        gives_up_at = time.monotonic() + 120
        while time.monotonic() < gives_up_at:
            try:
                player.send(move)
                while (reply := player.receive())["type"] == "room":
                    player.screen = reply
                if reply["type"] == "verdict" and reply["seq"] == move["seq"]:
                    return
                time.sleep(0.2)
            except (WebSocketException, OSError):
                self._reconnect(player)
        raise TimeoutError(move)

    def _reconnect(self, player):
        time.sleep(0.2)
        try:
            player.connect()
            player.send({"type": "watch", "room": self.code})
        except (WebSocketException, OSError):
            return
