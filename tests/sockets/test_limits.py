"""One visitor's excess is refused, on a server that expects ten people at an address."""

import json
import select
import socket
import time
from contextlib import ExitStack

import httpx
import pytest

from tests.sockets.client import SocketClient
from tests.support.live_site import LiveSite, wait_until

PEOPLE = 10
MEGABYTES_49 = "Content-Length: 49000000"
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def site(started_directory):
    environment = {"GUESSGAME_PEOPLE_PER_ADDRESS": str(PEOPLE)}
    with LiveSite(started_directory("limits"), environment=environment) as site:
        yield site.start()
        assert "Traceback" not in site.output


def visitor(site, address):
    headers = {"X-Forwarded-For": address}
    client = SocketClient(site, httpx.Client(base_url=site.url, timeout=60, verify=False, headers=headers))
    client.http.get("/")
    return client


def submit(client, path, **form):
    return client.http.post(path, data=form, headers={"X-CSRFToken": client.http.cookies["guessgame_csrf"]})


def cookie(client):
    return "Cookie: " + "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())


@pytest.fixture(scope="module")
def teacher(site):
    client = visitor(site, "192.0.2.1")
    assert submit(client, "/register/", name="Teacher", password="a long enough phrase").status_code == 302
    with site.connect() as database:
        database.execute("UPDATE accounts_player SET is_teacher = true WHERE name = 'Teacher'")
    return client


@pytest.fixture
def begin(site):
    """Sends a request's headers and no more."""
    with ExitStack() as stack:

        def begin(line, *headers, address="192.0.2.1", end="\r\n\r\n"):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
            lines = [f"{line} HTTP/1.1", "Host: localhost", f"X-Forwarded-For: {address}", *headers]
            connection.sendall(("\r\n".join([*lines, "Connection: close"]) + end).encode())
            return connection

        yield begin


def reply(connection):
    text = connection.makefile("rb").read().decode()
    return int(text.split()[1]), text


def answered(connections):
    return select.select(connections, [], [], 0)[0]


def test_a_large_body_is_refused_unread_unless_it_is_a_teachers_import(site, begin, teacher):
    guest = visitor(site, "192.0.2.1")
    guest.post("/play/")
    for line, headers, reason in [
        ("POST /play/", [MEGABYTES_49], "limit of 256 kB"),
        ("POST /play/", [MEGABYTES_49, cookie(teacher)], "limit of 256 kB"),
        ("POST /live/", [MEGABYTES_49], '"code":"too_large"'),
        ("POST /texts/import/", [MEGABYTES_49, "Expect: 100-continue"], "Only a teacher"),
        ("POST /texts/import/", [CHUNKED, cookie(guest)], "Only a teacher"),
        ("POST /classes/1/pupils/", [MEGABYTES_49, cookie(teacher)], "limit of 1 MB"),
    ]:
        status, text = reply(begin(line, *headers))
        assert (status, reason in text) == (413, True), line
    assert guest.http.post("/play/", content=iter([bytes(100_000)] * 30)).status_code == 413
    assert guest.http.post("/play/", content=bytes(3_000_000)).status_code == 413

    upload = teacher.http.post(
        "/texts/import/",
        data={"csrfmiddlewaretoken": teacher.http.cookies["guessgame_csrf"]},
        files={"file": ("book.txt", b"word " * 800_000)},
    )
    assert upload.status_code == 200 and "import-form" in upload.text  # Read, and asked for its language.


def test_slow_requests_are_bounded_and_cut_off_but_a_moving_upload_survives(begin, teacher):
    length = 400_000
    upload = begin(
        "POST /texts/import/", f"Content-Length: {length}", cookie(teacher), "Expect: 100-continue"
    )
    assert upload.recv(100).startswith(b"HTTP/1.1 100")
    unended_headers = begin("GET /", end="\r\n")
    slow = [begin("POST /play/", "Content-Length: 1000") for _ in range(5 * PEOPLE)]
    wait_until(lambda: len(answered(slow)) >= 3 * PEOPLE, "the oldest give way")
    assert reply(begin("GET /"))[0] == 200

    while len(answered([unended_headers, *slow])) <= len(slow):
        length -= upload.send(bytes(200))
        time.sleep(0.2)
    assert sorted(reply(each)[0] for each in slow) == [408] * 2 * PEOPLE + [429] * 3 * PEOPLE
    assert reply(unended_headers)[0] == 408
    upload.sendall(bytes(length))
    assert reply(upload)[0] == 403  # Django has it, and finds no CSRF token.


def test_a_flood_of_pages_keeps_out_neither_another_address_nor_a_player_at_its_own(site, begin):
    player = visitor(site, "2001:db8::1")
    player.post("/play/")
    csrf = ["Cookie: guessgame_csrf=" + "a" * 32, "X-CSRFToken: " + "a" * 32]
    count_players = "SELECT count(*) FROM accounts_player"
    with site.connect() as database:
        players = database.execute(count_players).fetchone()
        with database.transaction():
            database.execute("LOCK corpora_passage")
            flood = [begin("GET /healthz", address=f"2001:db8::{each}") for each in range(6 * PEOPLE)]
            # Eight are running, and one is waiting for a thread.
            wait_until(lambda: len(answered(flood)) >= 4 * PEOPLE - 9, "the queue is full")
            others = [begin("GET /", cookie(player), address="2001:db8::1"), begin("GET /")]
            impatient = begin("POST /play/", *csrf, address="192.0.2.2")
            impatient.shutdown(socket.SHUT_WR)
            assert impatient.recv(1) == b""
        replies = [reply(each) for each in flood]
        assert [reply(each)[0] for each in others] == [200, 200]
        assert database.execute(count_players).fetchone() == players
    assert {status for status, _ in replies} == {200, 429}
    assert all("Retry-After: 5" in text and "too busy" in text for status, text in replies if status == 429)


def test_an_address_makes_only_so_many_guests_and_rooms(site, begin):
    host, flooder, neighbour = (visitor(site, "192.0.2.3") for _ in range(3))
    neighbour.post("/play/")
    rooms = [submit(host, "/rooms/") for _ in range(PEOPLE + 4)]
    assert [each.status_code for each in rooms] == [302] * (PEOPLE + 3) + [429]
    code = neighbour.post("/rooms/")

    def play_as_a_stranger():
        flooder.http.cookies.pop("guessgame_session", None)
        return submit(flooder, "/play/")

    plays = [play_as_a_stranger() for _ in range(2 * PEOPLE - 1)]
    assert [each.status_code for each in plays] == [302] * (2 * PEOPLE - 2) + [429]
    assert "Your network" in plays[-1].text and int(plays[-1].headers["Retry-After"]) > 0
    sentence = submit(flooder, "/sentences/", text="my cat sleeps on the stairs", language="en")
    assert sentence.status_code == 429 and "my cat sleeps on the stairs" in sentence.text
    assert submit(neighbour, "/play/").status_code == 302
    assert submit(visitor(site, "192.0.2.4"), "/play/").status_code == 302

    def join(room):
        message = json.dumps({"type": "join", "room": room})
        length = f"Content-Length: {len(message)}"
        return begin("POST /live/join/", length, address="192.0.2.3", end=f"\r\n\r\n{message}")

    assert '"refused"' in reply(join(code[:-1] + ("B" if code[-1] == "C" else "C")))[1]
    joins = sorted(reply(each) for each in [join(code) for _ in range(4 * PEOPLE + 1)])
    assert ['"seated"' in text for _, text in joins] == [True] * 4 * PEOPLE + [False]
    assert joins[-1][0] == 429 and '"too_many"' in joins[-1][1] and "Retry-After" in joins[-1][1]


def test_a_full_disk_shows_in_healthz_and_in_a_few_lines_of_the_log(site):
    """Triggers stand in for the disk. benchmarks/floods.py fills a real one."""
    client, printed = visitor(site, "192.0.2.5"), site.output
    with site.connect() as database:
        for name, kind in (("no_rows", "trigger"), ("no_tables", "event_trigger")):
            body = "BEGIN RAISE disk_full USING MESSAGE = 'No space left'; END"
            database.execute(f"CREATE FUNCTION {name}() RETURNS {kind} LANGUAGE plpgsql AS $${body}$$")
        database.execute("CREATE TRIGGER filled BEFORE INSERT ON accounts_player EXECUTE FUNCTION no_rows()")
        database.execute(
            "CREATE EVENT TRIGGER filled ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS')"
            " EXECUTE FUNCTION no_tables()"
        )
        assert {submit(client, "/play/").status_code for _ in range(15)} == {503}
        wait_until(lambda: client.http.get("/healthz").status_code == 503, "it is unhealthy")
        database.execute("DROP FUNCTION no_rows, no_tables CASCADE")
    wait_until(lambda: client.http.get("/healthz").status_code == 200, "it is healthy")
    assert submit(client, "/play/").status_code == 302
    logged = site.output.removeprefix(printed)
    assert logged.count("No space left") == 1 and len(logged.splitlines()) < 10
