"""Backing up, restoring, and what is checked at the start."""

import os
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from guessgame.database.backups import AUTOMATIC_BACKUPS_KEPT, checked_secret_key
from guessgame.postgres.sharing import shared_cluster
from tests.setup.warming import warmed
from tests.sockets.client import SocketClient
from tests.support.live_site import GUESSGAME, LiveSite, free_port


def run(data_directory, *arguments, command=GUESSGAME, **environment):
    environment = os.environ | {"GUESSGAME_DATA_DIR": str(data_directory)} | environment
    return subprocess.run(
        [*command, *arguments], env=environment, capture_output=True, text=True, timeout=300
    )


def refusal(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


@pytest.fixture(scope="module")
def backup(live_site, tmp_path_factory):
    """Made while a guest is in the middle of a round."""
    path = tmp_path_factory.mktemp("backup") / "game.zip"
    with closing(SocketClient(live_site)) as guest, closing(guest.http):
        text = guest.play()
        guest.type_out(text[:5])
        result = run(live_site.data_directory, "backup", path)
        assert result.returncode == 0, result.stderr
        yield path, guest, text


def test_a_guest_plays_on_after_a_restore_and_an_upgrade(backup, live_site, tmp_path):
    path, guest, text = backup
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with LiveSite(tmp_path / "new") as site:
        result = run(site.data_directory, "restore", path)
        assert result.returncode == 0, result.stderr
        warmed(site.data_directory, live_site)
        with shared_cluster(site.data_directory), site.connect() as database:
            # As if the backup came from a release with one migration fewer.
            database.execute("DELETE FROM django_migrations WHERE name LIKE '0003_logentry%'")
            folder = site.data_directory / "backups"
            folder.mkdir()
            for age in range(AUTOMATIC_BACKUPS_KEPT):
                (folder / f"before-migration-000{age}.zip").touch()
            site.start()
        newest = max(kept := list(folder.iterdir()))
        assert len(kept) == AUTOMATIC_BACKUPS_KEPT
        assert str(newest) in site.output
        assert checked_secret_key(newest) == checked_secret_key(path)
        with (
            httpx.Client(base_url=site.url, cookies=guest.http.cookies) as http,
            closing(SocketClient(site, http)) as returned,
        ):
            returned.connect()
            assert returned.resume(guest.attempt)["seq"] == 5
            returned.type_out(text[5:7])
            assert returned.stored() == list(text[:7])


def test_a_first_start_makes_no_backup(live_site):
    assert not (live_site.data_directory / "backups").exists()


def test_restoring_over_data_or_backing_up_over_a_file_is_refused(backup, live_site):
    assert "already has data" in refusal(run(live_site.data_directory, "restore", backup[0]))
    assert "already exists" in refusal(run(live_site.data_directory, "backup", backup[0]))


def test_a_damaged_backup_changes_nothing(backup, tmp_path):
    whole = backup[0].read_bytes()
    half = len(whole) // 2
    for damaged in (whole[:half], whole[:half] + bytes([whole[half] ^ 1]) + whole[half + 1 :]):
        (tmp_path / "damaged.zip").write_bytes(damaged)
        assert "is damaged" in refusal(run(tmp_path / "new", "restore", tmp_path / "damaged.zip"))
        assert not (tmp_path / "new").exists()


def test_a_second_server_with_another_secret_key_refuses_to_start(live_site, tmp_path):
    serve = ("serve", "--no-model", "--port", str(free_port()))
    assert "GUESSGAME_SECRET_KEY" in refusal(run(tmp_path, *serve, DATABASE_URL=live_site.database_url))


def test_djangos_deployment_checks_are_clean_under_an_https_url(live_site):
    manage = (sys.executable, Path(__file__).parents[2] / "manage.py")
    public = {"GUESSGAME_PUBLIC_URL": "https://game.example.org"}
    result = run(live_site.data_directory, "check", "--deploy", command=manage, **public)
    assert "no issues (2 silenced)" in result.stdout, result.stderr
