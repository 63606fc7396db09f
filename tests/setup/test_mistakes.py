"""Each mistake in setting up gets one line that says what to do."""

import socket
from urllib.parse import urlsplit

import psycopg
import pytest

from corpora.errors import UserError
from guessgame.database.url import check_database
from tests.support.live_site import free_port


def only_line(result):
    assert result.returncode == 1
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


@pytest.fixture
def serve(run_command):
    return lambda **variables: run_command("serve", "--no-model", "--port", free_port(), **variables)


def test_a_busy_port_suggests_another_before_anything_is_created(run_command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        line = only_line(run_command("serve", "--port", port))
    assert f"Port {port} is in use" in line
    assert "--port" in line
    assert not (tmp_path / "data").exists()


def test_a_port_that_cannot_exist_is_refused(run_command):
    result = run_command("serve", "--port", 70000)
    assert result.returncode == 2
    assert "from 1 to 65535" in result.stderr


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///game.db",
        "postgresql://ada:hunter2@127.0.0.1:{port}",
        "postgresql://ada:hunter2%zz@127.0.0.1:{port}/game",
        "postgresql://ada:p@hunter2@127.0.0.1:{port}/game",
    ],
)
def test_a_malformed_database_url_is_shown_the_right_form_but_not_repeated(url):
    with pytest.raises(UserError, match="DATABASE_URL must look like postgresql://") as refusal:
        check_database(url.format(port=free_port()))
    assert "hunter2" not in str(refusal.value)


def test_a_database_url_that_nothing_answers_says_to_correct_or_unset_it(serve):
    line = only_line(serve(DATABASE_URL=f"postgresql://ada:hunter2@127.0.0.1:{free_port()}/game"))
    assert "Cannot connect to DATABASE_URL" in line
    assert "unset it" in line
    assert "hunter2" not in line


def test_a_wrong_password_is_named_as_the_cause(serve, cluster_url):
    line = only_line(serve(DATABASE_URL=cluster_url.replace(urlsplit(cluster_url).password, "hunter2")))
    assert "password authentication failed" in line


def test_a_database_user_who_cannot_create_tables_is_told_so(serve, cluster_url):
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute("CREATE ROLE visitor LOGIN PASSWORD 'hunter2'")
        connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    url = f"postgresql://visitor:hunter2@127.0.0.1:{urlsplit(cluster_url).port}/guessgame"
    line = only_line(serve(DATABASE_URL=url))
    assert "permission denied" in line
    assert "that its user owns" in line


def test_a_data_directory_that_cannot_be_made_names_the_setting(serve, tmp_path):
    (tmp_path / "a file").touch()
    line = only_line(serve(GUESSGAME_DATA_DIR=tmp_path / "a file" / "data"))
    assert "Cannot write to the data directory" in line
    assert "GUESSGAME_DATA_DIR" in line


def test_an_unknown_time_zone_names_the_setting(serve, cluster_url):
    line = only_line(serve(DATABASE_URL=cluster_url, GUESSGAME_TIME_ZONE="Mars/Olympus"))
    assert "GUESSGAME_TIME_ZONE" in line


def test_manage_py_reports_mistakes_in_the_same_way(manage):
    assert "DATABASE_URL must look like" in only_line(manage("check", DATABASE_URL="nonsense"))
