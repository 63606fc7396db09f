"""The built wheel. Under root it runs as `nobody`, so that one run of the suite covers both kinds of user."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import psutil
import pytest

from tests.setup.pages import get, stylesheet_path
from tests.setup.processes import AS_ROOT, CHECKOUT, has_ended, needs_posix
from tests.sockets.client import SocketClient
from tests.support.live_site import LiveSite, free_port, wait_until

pytestmark = needs_posix


def python_for(user, libraries):
    """This version of Python, at a path that `user` can run. Root's own is often inside its home."""
    name = f"python{sysconfig.get_python_version()}"
    for python in filter(None, [os.path.realpath(sys.executable), shutil.which(name, path=os.defpath)]):
        probe = ["/bin/sh", "-c", 'test -x "$0" && test -r "$1"', python, libraries]
        if subprocess.call(probe, **user) == 0:
            return python
    pytest.skip("no other user can reach this Python and its packages")


@pytest.fixture(scope="module")
def user():
    if not AS_ROOT:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@pytest.fixture(scope="module")
def command(open_directory, user):
    """The wheel in an environment of its own, which borrows its dependencies from this one."""
    target = open_directory / "installed wheel"
    libraries = sysconfig.get_path("purelib")
    python = python_for(user, libraries)
    subprocess.run([python, "-m", "venv", "--without-pip", target], check=True)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", open_directory]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    (wheel,) = open_directory.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", target / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    # Python does not follow the .pth files of a directory added so, which keeps the checkout out.
    (site_packages,) = target.glob("lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(libraries)
    return [target / "bin" / "guessgame"]


def kill_while_loading(site):
    site.start(until="Loading the starter passages")
    web = psutil.Process(site.process.pid)
    wait_until(web.children, "the loader starts")
    (loader,) = web.children()
    wait_until(lambda: has_ended(loader) or loader.net_connections("tcp"), "the loader is at work")
    site.kill()
    wait_until(lambda: has_ended(loader), "the loader stops")


def play_a_round_in_german(site):
    player = SocketClient(site)
    player.http.headers["Accept-Language"] = "de"
    wait_until(lambda: 'value="de"' in player.http.get("/").text, "German text is loaded")
    catalogue = re.search(r'src="(/static/[^"]+/de\.js)"', player.http.get("/").text)[1]
    assert "Punkte" in player.http.get(catalogue).text
    attempt = player.post("/play/", language="de")
    player.connect()
    assert player.resume(attempt)["language"] == "de"
    while player.position < 60:
        player.guess(None)
    assert player.receive()["type"] == "closed"
    player.close()
    assert "Punkte" in player.http.get(f"/rounds/{attempt}/").text


def test_it_serves_from_another_directory_as_an_ordinary_user_though_its_first_start_was_killed(
    command, user, open_directory
):
    home = open_directory / "their home"
    home.mkdir()
    if user:
        os.chown(home, user["user"], user["group"])
    environment = {"HOME": str(home), "XDG_DATA_HOME": "", "GUESSGAME_DATA_DIR": ""}
    with LiveSite(home, command=command, environment=environment, cwd=home, **user) as site:
        kill_while_loading(site)
        site.start()
        assert "Loading the starter passages" in site.output
        assert "Passages loaded" in site.output
        assert f"Its data is in {home.resolve()}" in site.output
        assert get(site, "/healthz").status_code == 200
        assert get(site, stylesheet_path(site)).status_code == 200
        play_a_round_in_german(site)
        assert site.press_ctrl_c() == 0
    assert not list(home.rglob("postmaster.pid"))


def test_a_read_only_data_directory_gets_one_line(command, user, open_directory):
    read_only = open_directory / "read only"
    read_only.mkdir(mode=0o555)
    result = subprocess.run(
        [*command, "serve", "--no-model", "--port", str(free_port())],
        env=os.environ | {"GUESSGAME_DATA_DIR": str(read_only)},
        cwd=read_only,
        capture_output=True,
        text=True,
        **user,
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Permission denied" in line
    assert "GUESSGAME_DATA_DIR" in line
