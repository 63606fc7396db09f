"""Two web processes behind nginx, over TLS, sharing PostgreSQL and Redis."""

import signal
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import psutil
import pytest
from redis import Redis as RedisClient
from websockets.exceptions import ConnectionClosed

from guessgame.web.body_limits import IMPORT
from tests.operating.daemons import Nginx, Redis, program
from tests.setup.pages import get, stylesheet_path
from tests.sockets.client import SocketClient
from tests.support.live_site import LiveSite, wait_until

METRICS_TOKEN = "for-prometheus-alone"


class Player(SocketClient):
    def connect(self):
        super().connect(ssl=self.site.nginx.trust)

    def watch(self, code):
        self.connect()
        self.send({"type": "watch", "room": code})

    def see(self, wanted):
        return self.receive_until(lambda message: message["type"] == "room" and wanted(message))


@pytest.fixture(scope="module")
def farm(live_site):
    for name in ("nginx", "redis-server"):
        program(name)
    with ExitStack() as stack:
        redis, nginx = stack.enter_context(Redis()).start(), stack.enter_context(Nginx())
        environment = {
            "DATABASE_URL": live_site.database_url,
            "REDIS_URL": redis.url,
            "GUESSGAME_PUBLIC_URL": nginx.url,
            "GUESSGAME_METRICS_TOKEN": METRICS_TOKEN,
        }
        servers = [LiveSite(live_site.data_directory, environment=environment) for _ in range(2)]
        for server in servers:
            stack.enter_context(server).start(until="")
        for server in servers:
            wait_until(lambda s=server: "Ctrl-C" in s.output or s.process.poll(), "the server starts")
        nginx.start(*(server.port for server in servers))

        def browser(address="127.0.0.1"):
            transport = httpx.HTTPTransport(verify=nginx.trust, local_address=address)
            options = {"headers": {"Origin": nginx.url}, "timeout": 60}
            return stack.enter_context(httpx.Client(base_url=nginx.url, transport=transport, **options))

        farm = SimpleNamespace(url=nginx.url, nginx=nginx, redis=redis, servers=servers, browser=browser)
        farm.player = lambda: stack.enter_context(closing(Player(farm, browser())))
        yield farm


def connections_to(server):
    found = psutil.Process(server.process.pid).net_connections()
    return sum(one.laddr.port == server.port and one.status == psutil.CONN_ESTABLISHED for one in found)


def test_sign_in_throttling_counts_the_clients_real_address(farm, live_site):
    browser = farm.browser("127.0.0.7")
    browser.get("/sign-in/")
    headers = {"X-CSRFToken": browser.cookies["guessgame_csrf"], "X-Forwarded-For": "192.0.2.1"}
    browser.post("/sign-in/", data={"name": "Nobody Here", "password": "wrong"}, headers=headers)
    with live_site.connect() as database:
        latest = "SELECT host(ip_address) FROM axes_accessattempt ORDER BY attempt_time DESC"
        assert database.execute(latest).fetchone() == ("127.0.0.7",)


def test_only_an_import_may_have_a_large_body(farm):
    browser = farm.browser()
    assert browser.post("/play/", content=bytes(4_000_000)).status_code == 413
    assert "Only a teacher" in browser.post("/texts/import/", content=bytes(4_000_000)).text
    # nginx closes a connection whose body was refused unread.
    refused = farm.browser().post("/texts/import/", content=bytes(IMPORT.most_bytes + 1))
    assert (refused.status_code, refused.text) == (413, "That is over the limit of 50 MB.")


def test_nginx_asks_only_once_for_a_static_file(farm):
    browser = farm.browser()
    path = stylesheet_path(farm.servers[0])
    assert browser.get(path).text == browser.get(path).text
    wait_until(lambda: farm.nginx.logs.count("GET /static 200") == 2, "both are logged")
    first, second = (line for line in farm.nginx.logs.splitlines() if "GET /static" in line)
    assert first.endswith("answered=200")
    assert second.endswith("answered=-")


def test_https_is_insisted_on_but_health_and_metrics_answer_on_loopback(farm):
    assert "max-age" in farm.browser().get("/").headers["strict-transport-security"]
    with httpx.Client(base_url=farm.servers[0].url, trust_env=False, timeout=60) as direct:
        assert (
            direct.get("/about/", headers={"X-Forwarded-Proto": "http"}).headers["location"]
            == f"{farm.url}/about/"
        )
        assert direct.get("/healthz").status_code == 200
        assert direct.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 403
        figures = direct.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
        assert "guessgame_guesses_stored_total" in figures.text


def test_forms_work_on_an_odd_port_even_if_the_proxy_leaves_it_out_of_the_host(farm):
    home = get(farm.servers[0], "/", host="127.0.0.1")
    assert "Secure" in home.headers["set-cookie"]
    token = home.cookies["guessgame_csrf"]
    headers = {"Host": "127.0.0.1", "Cookie": f"guessgame_csrf={token}", "X-CSRFToken": token}
    with httpx.Client(base_url=farm.servers[0].url, headers=headers, trust_env=False, timeout=60) as direct:
        assert direct.post("/healthz", headers={"Origin": farm.url}).status_code == 200
        assert direct.post("/healthz", headers={"Origin": "https://127.0.0.1:9"}).status_code == 403


def test_a_room_split_across_processes_outlives_redis_and_one_of_them(farm, live_site):
    players = host, *friends = [farm.player() for _ in range(4)]
    code = host.post("/rooms/")
    for friend in friends:
        friend.join(code)
    for player in players:
        player.watch(code)
        player.see(lambda room: room["players"] == 4)
    assert all(map(connections_to, farm.servers))

    def subscribers(code):
        with live_site.connect() as database:
            (room_id,) = database.execute("SELECT id FROM games_room WHERE code = %s", [code]).fetchone()
        with RedisClient.from_url(farm.redis.url) as redis:
            return redis.pubsub_numsub(f"guessgame__group__room.{room_id}")[0][1]

    wait_until(lambda: subscribers(code) == 2, "each process subscribes once")

    farm.redis.process.send_signal(signal.SIGSTOP)
    farm.player().join(code)
    for player in players:
        player.see(lambda room: room["players"] == 5)

    farm.redis.kill()
    neighbour = farm.player()
    neighbour.watch(opened_meanwhile := neighbour.post("/rooms/"))
    host.post(f"/r/{code}/start/")
    for player in players:
        player.resume(player.see(lambda room: room["phase"] == "playing")["you"]["attempt"])
    text = live_site.text_of(host.attempt)
    for player in players:
        player.type_out(text[:5])

    farm.redis.start()
    wait_until(lambda: (subscribers(code), subscribers(opened_meanwhile)) == (2, 1), "feeds subscribe again")
    for server in farm.servers:
        assert 1 <= server.output.count("Redis is out of reach") <= 2
        assert "Traceback" not in server.output

    for player in players:
        player.send(player.move(text[5]))
    farm.servers[0].kill()
    moved = 0
    for player in players:
        try:
            player.receive_until(lambda reply: reply["type"] == "verdict")
            player.ask({"type": "ping"})
        except ConnectionClosed:
            moved += 1
            player.connect()
        player.type_out(text[5:10])  # Begins by resending the guess that was in flight.
    assert 0 < moved < len(players)
    screens = []
    for player in players:
        assert live_site.guesses_of(player.attempt) == list(text[:10])
        player.send({"type": "watch", "room": code})
        screens.append(player.see(lambda room: sum(row["position"] for row in room["standings"]) == 40))
    assert all(screen["standings"] == screens[0]["standings"] for screen in screens)


def test_nginx_logs_no_secret_even_when_a_process_is_down(farm):
    farm.servers[0].kill()
    browser = farm.browser()
    for path in ("/card/HUSH/", "/invitation/HUSH/", "/sign-in/?next=/screen/HUSH/", "/HUSH"):
        browser.get(path, headers={"Referer": f"{farm.url}/card/HUSH/"})
    wait_until(lambda: "GET - " in farm.nginx.logs, "the last request is logged")
    assert "GET /card " in farm.nginx.logs
    assert "HUSH" not in farm.nginx.logs
