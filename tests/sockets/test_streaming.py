"""A download that is streamed from the database, through the real server."""

import os
import subprocess
import sys

import httpx
import pytest

from guessgame.web.handlers import STREAMS_AT_ONCE
from tests.support.live_site import free_port, wait_until

MANY = 200_000  # Lines of 1 kB: far more than a connection's buffers hold.


@pytest.fixture(scope="module")
def site(cluster_url):
    port = free_port()
    command = [sys.executable, "-m", "tests.sockets.streaming_site", str(port)]
    environment = os.environ | {"DATABASE_URL": cluster_url, "DJANGO_SETTINGS_MODULE": "guessgame.settings"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline().strip() == b"Listening"
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def lines_read_for(site, name):
    wait_until(lambda: site.get("/streams/").json().get(name, {}).get("closed"), "the stream is closed")
    return site.get("/streams/").json()[name]["read"]


def test_a_stream_arrives_whole(site):
    assert list(map(int, site.get("/whole/20000/0/").text.split())) == list(range(1, 20_001))


def test_streams_give_back_their_database_connections(site, settings):
    for _ in range(settings.DATABASE_POOL["max_size"] + 1):
        assert site.get("/short/2/0/").text.split() == ["1", "2"]


def test_a_stream_ends_when_its_reader_leaves(site):
    for number in range(STREAMS_AT_ONCE + 1):
        with site.stream("GET", f"/left{number}/{MANY}/0/") as response:
            assert int(next(response.iter_lines())) == 1
        assert lines_read_for(site, f"left{number}") < MANY / 4


def test_a_stream_waits_for_its_reader_and_drops_one_that_has_stalled(site):
    with site.stream("GET", f"/stalled/{MANY}/0/") as response:
        assert lines_read_for(site, "stalled") < MANY / 4
        with pytest.raises(httpx.TransportError):
            response.read()


@pytest.mark.parametrize("fail_at", [1, 500])
def test_a_stream_that_breaks_cannot_pass_for_a_whole_one(site, fail_at):
    with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
        site.get(f"/broken/1000/{fail_at}/")
