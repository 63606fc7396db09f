"""The life of a real server. The tests share one data directory, since filling one is slow."""

import asyncio
import signal
import socket
import subprocess

import psutil
import pytest

from guessgame.postgres.installations import choose_installation
from guessgame.postgres.sharing import shared_cluster
from tests.setup.pages import get, stylesheet_path
from tests.setup.processes import has_ended, needs_posix, postmaster
from tests.setup.warming import warmed
from tests.support.live_site import LiveSite, wait_until

pytestmark = needs_posix


def listening_interfaces(site):
    connections = psutil.Process(site.process.pid).net_connections("tcp")
    return {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}


def count_passages(site):
    with site.connect() as connection:
        return connection.execute("SELECT count(*) FROM corpora_passage").fetchone()[0]


@pytest.fixture(scope="module")
def data_directory(live_site, open_directory):
    """A copy of the live site's database, in a cluster of its own at a path with a space."""
    path = open_directory / "game data"
    path.mkdir()
    programs = choose_installation(None).bin_directory
    dump = subprocess.check_output(
        [programs / "pg_dump", "--format=custom", "--compress=0", live_site.database_url]
    )
    with shared_cluster(path) as url:
        subprocess.run([programs / "pg_restore", f"--dbname={url}"], input=dump, check=True)
    return warmed(path, live_site)


class TestARunningServer:
    def test_it_prints_its_address_and_is_healthy(self, live_site):
        assert live_site.url in live_site.output
        assert get(live_site, "/healthz").status_code == 200

    def test_it_listens_on_loopback_and_answers_to_no_other_name(self, live_site):
        assert listening_interfaces(live_site) == {"127.0.0.1"}
        assert get(live_site, "/healthz", host="localhost").status_code == 200
        assert get(live_site, "/healthz", host="elsewhere.example.org").status_code == 400
        assert "GUESSGAME_PUBLIC_URL" in live_site.output.splitlines()[-1]

    def test_debug_is_off_and_pages_forbid_inline_code(self, live_site):
        response = get(live_site, "/no/such/page")
        assert response.status_code == 404
        assert "URLconf" not in response.text
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]

    def test_static_files_are_compressed_cached_and_served_quietly(self, live_site):
        printed = live_site.output
        response = get(live_site, stylesheet_path(live_site))
        assert response.headers["content-type"].startswith("text/css")
        assert response.headers["content-encoding"] == "gzip"
        assert "immutable" in response.headers["cache-control"]
        assert live_site.output == printed

    def test_manage_py_works_on_its_database_and_leaves_it_running(self, live_site, manage):
        code = "from corpora.models import Passage; print(Passage.objects.count())"
        result = manage("shell", "-v0", "-c", code, GUESSGAME_DATA_DIR=live_site.data_directory)
        assert int(result.stdout) == count_passages(live_site) > 0
        assert get(live_site, "/healthz").status_code == 200

    def test_a_thousand_requests_at_once_queue_and_all_succeed(self, live_site):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
        server = psutil.Process(live_site.process.pid)
        thread_counts = []

        async def ask():
            reader, writer = await asyncio.open_connection("127.0.0.1", live_site.port)
            writer.write(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
            status = (await reader.read()).split()[1]
            writer.close()
            thread_counts.append(server.num_threads())
            return status

        async def burst():
            return await asyncio.gather(*(ask() for _ in range(1000)))

        assert set(asyncio.run(burst())) == {b"200"}
        assert max(thread_counts) < 100


def test_after_kill_9_the_next_start_adopts_postgresql_and_ctrl_c_stops_everything(data_directory):
    with LiveSite(data_directory) as site:
        site.start()
        database = postmaster(data_directory)
        site.restart()
        assert postmaster(data_directory) == database
        assert "Loading" not in site.output
        assert get(site, "/healthz").status_code == 200

        processes = [database, *database.children(), *psutil.Process(site.process.pid).children()]
        printed = site.output
        with socket.create_connection(("127.0.0.1", site.port)):
            assert site.press_ctrl_c() == 0
        wait_until(lambda: all(map(has_ended, processes)), "everything stops")
        assert site.output == printed


def test_with_lan_it_answers_to_any_name_and_closing_the_terminal_stops_postgresql_too(data_directory):
    def leave_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    environment = {"PYTHONIOENCODING": "utf-8"}
    with LiveSite(data_directory, "--lan", environment=environment, preexec_fn=leave_nohup) as site:
        site.start()
        assert listening_interfaces(site) == {"0.0.0.0"}
        assert "█" in site.output or "on no network" in site.output
        response = get(site, "/", host="teachers-laptop.local")
        assert response.status_code == 200
        assert "Secure" not in response.headers["set-cookie"]

        database = postmaster(data_directory)
        site.process.send_signal(signal.SIGHUP)
        wait_until(lambda: has_ended(database), "PostgreSQL stops")
        assert site.process.wait() == 0
