"""Two of Windows's limits, simulated."""

import select
import socket
import subprocess
from contextlib import ExitStack, closing
from threading import Timer

import psutil

from guessgame.postgres import account
from guessgame.postgres.sharing import shared_cluster
from guessgame.web import event_loop
from guessgame.web.event_loop import windows_event_loop

LIMIT = 8  # In place of 512, to stay within any system's allowance of open files.


def test_the_loop_hears_more_sockets_than_one_select_takes(monkeypatch):
    real_select = select.select

    def limited_select(readers, writers, others, timeout):
        if max(len(readers), len(writers), len(others)) > LIMIT:
            raise ValueError("too many file descriptors in select()")
        return real_select(readers, writers, others, timeout)

    async def echo_through_each(pairs):
        waiting = [loop.create_task(loop.sock_recv(near, 9)) for near, _ in pairs]
        heard = []
        for number, (_, far) in enumerate(pairs):
            # From a thread, so that nothing but the socket itself wakes the loop.
            Timer(0.002, far.send, [b"%d" % number]).start()
            heard.append(int(await waiting[number]))
        return heard

    monkeypatch.setattr(select, "select", limited_select)
    monkeypatch.setattr(event_loop, "MOST_SOCKETS_A_CALL", LIMIT)
    with closing(windows_event_loop()) as loop, ExitStack() as stack:
        pairs = [tuple(map(stack.enter_context, socket.socketpair())) for _ in range(4 * LIMIT)]
        for near, _ in pairs:
            near.setblocking(False)
        assert loop.run_until_complete(echo_through_each(pairs[::-1])) == list(range(4 * LIMIT))


def test_an_elevated_terminal_admits_its_user_to_the_new_cluster_before_initdb(monkeypatch, tmp_path):
    real_run, granted = subprocess.run, []

    def run(command, **options):
        if command[0] != "icacls":
            return real_run(command, **options)
        granted.append((command[1:], [path.name for path in command[1].glob("postgres-unfinished-*/*")]))

    monkeypatch.setattr(account, "is_elevated", lambda: True)
    monkeypatch.setattr(subprocess, "run", run)
    with shared_cluster(tmp_path):
        pass
    assert granted == [([tmp_path, "/grant", f"{psutil.Process().username()}:(OI)(CI)F", "/T"], ["password"])]
