"""Each fault strikes while a room is playing. Redis and a second server are in tests/operating."""

import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.sockets.load import Load
from tests.support.live_site import GUESSGAME


@pytest.fixture
def load(live_site):
    load = Load(live_site)
    try:
        load.plays_on()
        yield load
    finally:
        load.stop()
        for player in load.players:
            player.close()


def test_kill_9_of_the_web_process_loses_nothing(load, live_site):
    live_site.restart()
    load.check()


def test_kill_9_of_postgresql_loses_nothing(load, live_site):
    pid_file = live_site.data_directory / "postgres" / "cluster" / "postmaster.pid"
    postmaster = psutil.Process(int(pid_file.read_text().split()[0]))
    for process in (postmaster, *postmaster.children()):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    load.check()


def test_kill_9_of_the_worker_disturbs_nobody(load, live_site, gpt2_folder):
    environment = live_site.environment | {"GUESSGAME_MODEL_DIR": str(gpt2_folder)}
    with subprocess.Popen(
        [*GUESSGAME, "worker"], env=environment, stdout=subprocess.PIPE, text=True
    ) as command:
        next(line for line in command.stdout if "GPT-2 is ready" in line)
        for worker in psutil.Process(command.pid).children():
            worker.kill()
        command.terminate()
    load.check()
    with live_site.connect() as database:
        database.execute("DELETE FROM corpora_modelworker")


def test_a_client_that_never_reads_is_dropped(load, live_site, new_client):
    hoarder = new_client()
    hoarder.play()
    for _ in range(59):
        hoarder.guess(None)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", live_site.port))
    hoarder.connect(sock=narrow, max_queue=1, ping_interval=None, close_timeout=0)
    with pytest.raises(ConnectionClosed):
        for sent in range(2000):
            hoarder.send({"type": "resume", "attempt": hoarder.attempt})
            time.sleep(0.035 if sent > 100 else 0)  # Within the rate limit, so that is not why.
    load.check()


def test_floods_of_messages_and_joins_and_a_race_harm_no_bystander(load, new_client):
    flooder, racer = new_client(), new_client()
    flooder.play(), racer.play()
    rival = new_client(same_cookies_as=racer)
    rival.connect(), rival.resume(racer.attempt)
    with ThreadPoolExecutor(8) as threads:
        joins = [threads.submit(new_client().join, load.code) for _ in range(40)]
        with suppress(ConnectionClosed):
            for _ in range(3000):
                flooder.send({"type": "ping"})
        for _ in range(5):
            racer.send(racer.move("z")), rival.send(rival.move(None))
            assert sorted([racer.receive()["type"], rival.receive()["type"]]) == ["snapshot", "verdict"]
            if racer.resume()["misses"]:
                racer.guess(None)
            assert racer.resume() == rival.resume()
        assert {join.result() for join in joins} == {load.code}
    load.check()


def test_our_own_messages_may_be_larger_than_a_clients(new_client):
    client = new_client()
    code = client.post("/rooms/")
    client.post(f"/r/{code}/start/", length=100)
    client.connect()
    client.send({"type": "watch", "room": code})
    client.resume(client.receive_until(lambda room: room["phase"] == "playing")["you"]["attempt"])
    for _ in range(99):
        client.guess(None)
    assert len(str(client.resume())) > 20_000


def test_a_body_over_the_limit_is_refused_before_it_is_sent(live_site):
    with socket.create_connection(("127.0.0.1", live_site.port)) as connection:
        connection.sendall(
            b"POST /texts/import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n\r\n"
        )
        reply = connection.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.1 413") and b"limit of 50 MB" in reply
