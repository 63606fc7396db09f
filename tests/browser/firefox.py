"""The installed Firefox, driven by WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import os
import re
import socket
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.live_site import PATIENCE_SECONDS, wait_until

LISTENING = re.compile(r"WebDriver BiDi listening on (\S+)")


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self._ids = count(1)
        self.errors = []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._call(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        return reply["result"].get("value")

    def wait_for(self, expression):
        def is_true():
            try:
                return self.evaluate(f"Boolean({expression})")
            except BrowserRefusedError:  # It is between pages.
                return False

        wait_until(is_true, expression)

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", strokes)

    def click(self, element):
        """`element` is an expression that finds it."""
        box = json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", **middle}, *press])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])

    def _call(self, method, **params):
        call_id = next(self._ids)
        self._connection.send(json.dumps({"id": call_id, "method": method, "params": params}))
        while (message := json.loads(self._connection.recv(PATIENCE_SECONDS))).get("id") != call_id:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise BrowserRefusedError(message["message"])
        return message["result"]


class BrowserRefusedError(Exception):
    pass


@contextmanager
def running_firefox(program, folder):
    """Whatever it asks of any host but this one goes to a proxy on a port of ours that accepts nothing."""
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": dead_end.getsockname()[1],
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "ui.prefersReducedMotion": 1,
        }
        (folder / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
        )
        log = folder / "log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"],
                # Should one slip past the proxy, Firefox stops itself before it connects.
                env=os.environ | {"HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
                stdout=output,
                stderr=output,
            )
        try:
            wait_until(lambda: LISTENING.search(log.read_text()) or process.poll() is not None, "it starts")
            assert process.poll() is None, log.read_text()
            with connect(f"{LISTENING.search(log.read_text())[1]}/session", proxy=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)
