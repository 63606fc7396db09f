import os
import stat
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest

from corpora.errors import UserError
from guessgame.postgres.sharing import shared_cluster
from tests.setup.processes import has_ended, needs_posix, needs_root, postmaster
from tests.support.live_site import wait_until


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    """Inside pytest's directory, which only its owner can enter: the hard case for root."""
    return tmp_path_factory.mktemp("private cluster")


def query(url, sql):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchone()[0] if cursor.description else None


def test_it_listens_on_loopback_only_and_asks_for_its_password(data_directory):
    with shared_cluster(data_directory) as url:
        assert query(url, "SHOW listen_addresses") == "127.0.0.1"
        assert query(url, "SHOW fsync") == "on"
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(url.replace(urlsplit(url).password, "wrong"))


def test_the_last_user_to_leave_stops_it_even_if_another_started_it(data_directory):
    first = shared_cluster(data_directory)
    first_url = first.__enter__()
    server = postmaster(data_directory)
    with shared_cluster(data_directory) as url:
        first.__exit__(None, None, None)
        assert url == first_url
        assert query(url, "SELECT 1") == 1
    wait_until(lambda: has_ended(server), "PostgreSQL stops")


@needs_posix
def test_it_recovers_committed_rows_after_postgresql_itself_is_killed(data_directory):
    with shared_cluster(data_directory) as url:
        query(url, "CREATE TABLE survivor AS SELECT 42 AS answer")
        server = postmaster(data_directory)
        server.kill()
        wait_until(lambda: has_ended(server), "PostgreSQL dies")
        with shared_cluster(data_directory) as new_url:
            assert query(new_url, "SELECT answer FROM survivor") == 42


@needs_posix
def test_after_a_power_cut_it_starts_and_spares_the_program_that_now_has_its_old_number(data_directory):
    pid_file = data_directory / "postgres" / "cluster" / "postmaster.pid"
    with shared_cluster(data_directory):
        _, *other_lines = pid_file.read_text().splitlines()
    owner = pid_file.parent.stat().st_uid
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=owner) as bystander:
        pid_file.write_text("\n".join([str(bystander.pid), *other_lines]))
        os.chown(pid_file, owner, -1)
        with shared_cluster(data_directory) as url:
            assert query(url, "SELECT 1") == 1
        assert bystander.poll() is None


@needs_root
def test_under_root_it_runs_unprivileged_and_loosens_nothing(data_directory):
    with shared_cluster(data_directory):
        assert 0 not in postmaster(data_directory).uids()
    for directory in (data_directory.parent, data_directory, data_directory / "postgres"):
        assert stat.S_IMODE(directory.stat().st_mode) == 0o700


def test_a_cluster_whose_postgresql_is_gone_names_the_version_to_install(tmp_path):
    (tmp_path / "postgres" / "cluster").mkdir(parents=True)
    (tmp_path / "postgres" / "cluster" / "PG_VERSION").write_text("99\n")
    with pytest.raises(UserError, match="Install PostgreSQL 99"), shared_cluster(tmp_path):
        pass
