"""Several commands on one private cluster: the first in starts it and the last out stops it.

Each user holds a lock on a file of its own. The system releases a lock however its process ends, so a
killed command never counts as a user.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from guessgame.postgres.cluster import Cluster


@contextmanager
def shared_cluster(data_directory: Path) -> Iterator[str]:
    """Keep the cluster running for the length of the block, and give its database's URL."""
    users = data_directory / "postgres-users"
    users.mkdir(mode=0o700, exist_ok=True)
    turn = _turn(data_directory)
    presence = FileLock(users / f"{uuid.uuid4().hex}.lock")
    cluster = Cluster(data_directory)
    try:
        with turn:
            is_in_use = _count_users(users) > 0
            presence.acquire()
            url = cluster.ensure_running(is_in_use=is_in_use)
        yield url
    finally:
        with turn:
            presence.release()
            if not _count_users(users):
                cluster.stop()


def revive_cluster(data_directory: Path) -> None:
    """For a user of the cluster who has lost it: start it again where it was, unless another has."""
    with _turn(data_directory):
        Cluster(data_directory).ensure_running(is_in_use=True)


def _turn(data_directory: Path) -> BaseFileLock:
    return FileLock(data_directory / "postgres.lock", mode=0o600)


def _count_users(users: Path) -> int:
    """Count the locks still held, and clear away the rest."""
    count = 0
    for path in list(users.iterdir()):
        try:
            FileLock(path).acquire(blocking=False).lock.release()
        except Timeout:
            count += 1
        else:
            path.unlink(missing_ok=True)
    return count
