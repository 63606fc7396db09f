import stat
import sys
from ipaddress import ip_address

import ifaddr
import pytest
from django.db import OperationalError

from corpora.errors import UserError
from guessgame import environment
from guessgame.data_directory import stored_secret_key
from guessgame.database.url import django_connection_settings
from guessgame.web import monitoring
from guessgame.web.addresses import lan_addresses
from guessgame.web.static_version import static_version
from tests.setup.processes import needs_posix


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        ("https://Game.Example.org/", "https://game.example.org"),
        ("https://game.example.org:443", "https://game.example.org"),
        ("https://game.example.org:8443", "https://game.example.org:8443"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_url_is_written_as_browsers_write_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("GUESSGAME_PUBLIC_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize("given", ["game.example.org", "https://example.org/game", "https://example.org:x"])
def test_a_public_url_that_is_no_origin_is_refused(monkeypatch, given):
    monkeypatch.setenv("GUESSGAME_PUBLIC_URL", given)
    with pytest.raises(UserError, match="GUESSGAME_PUBLIC_URL"):
        environment.public_url()


def test_a_database_url_keeps_its_escaped_password_and_its_options():
    found = django_connection_settings("postgres://ada:p%40ss@db.example.org:5433/game?sslmode=require")
    assert (found["USER"], found["PASSWORD"], found["PORT"], found["NAME"]) == ("ada", "p@ss", "5433", "game")
    assert found["OPTIONS"]["sslmode"] == "require"


@needs_posix
def test_each_data_directory_gets_one_lasting_private_secret_key(tmp_path, settings):
    key = stored_secret_key(tmp_path)
    assert len(key) >= 50
    assert key == stored_secret_key(tmp_path) != settings.SECRET_KEY
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_phones_are_offered_the_real_network_before_a_virtual_one():
    def adapter(name, address):
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", "192.168.1.20"),
    ]
    assert lan_addresses(adapters) == ["192.168.1.20", "172.17.0.1"]


def test_changing_any_static_file_changes_the_address_of_all(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js" / "imported.js").write_text("export const answer = 41;")
    before = static_version(tmp_path, tmp_path)
    (tmp_path / "js" / "imported.js").write_text("export const answer = 42;")
    assert static_version(tmp_path, tmp_path) != before


def test_healthz_is_503_while_there_is_nothing_to_play(client, db):
    assert client.get("/healthz").status_code == 503


def test_healthz_is_503_while_the_database_is_down(client, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(monitoring, "has_playable_passages", fail)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "the database is unavailable\n")


def test_the_tests_ignore_a_developers_own_data_directory_and_database(run_command, tmp_path):
    one_test = f"{__file__}::test_healthz_is_503_while_the_database_is_down"
    result = run_command(
        one_test,
        command=(sys.executable, "-m", "pytest"),
        DJANGO_SETTINGS_MODULE="guessgame.settings",
        DATABASE_URL="not to be read",
        GUESSGAME_DATA_DIR=tmp_path / "theirs",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert not (tmp_path / "theirs").exists()


@pytest.mark.parametrize(
    ("named", "peer", "is_believed"),
    [("", "127.0.0.1", True), ("", "10.0.0.5", False), ("10.0.0.0/24", "127.0.0.1", False)],
)
def test_a_proxy_on_this_computer_is_believed_unless_others_are_named(monkeypatch, named, peer, is_believed):
    monkeypatch.setenv("GUESSGAME_PROXIES", named)
    assert any(ip_address(peer) in network for network in environment.trusted_proxies()) == is_believed
