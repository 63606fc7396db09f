import socket
from contextlib import ExitStack

from tests.setup.pages import get
from tests.setup.processes import needs_posix
from tests.support.live_site import PATIENCE_SECONDS, LiveSite

pytestmark = needs_posix

HANDSHAKE = (
    b"GET /ws/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def test_stopping_as_connections_open_is_quiet_and_successful(live_site):
    with LiveSite(live_site.data_directory) as site, ExitStack() as connections:
        site.start()
        for _ in range(20):
            opened = connections.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            opened.sendall(HANDSHAKE)
        assert b" 101 " in opened.recv(100)
        half_asked = connections.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        half_asked.sendall(b"POST /live/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n")
        get(site, "/healthz")
        site.process.terminate()
        assert site.process.wait(PATIENCE_SECONDS) == 0
        assert site.output.endswith("Press Ctrl-C to stop.\n")
