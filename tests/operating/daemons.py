"""A real Redis, and a real nginx running deploy/nginx.conf: unprivileged, on loopback."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.live_site import free_port, wait_until

DEPLOY = Path(__file__).parents[2] / "deploy"
NGINX_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; scgi_temp_path unused; uwsgi_temp_path unused;
    access_log off;
    include guessgame.conf;
}
"""


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


class Daemon:
    def __init__(self):
        self.port, self.process = free_port(), None
        self.folder = Path(tempfile.mkdtemp(prefix="guessgame-daemon-"))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process:
            self.kill()
        shutil.rmtree(self.folder)

    def run(self, *command):
        account = {}
        if os.geteuid() == 0:
            account = {"user": "nobody", "group": 65534, "extra_groups": []}
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, "nobody")
        with (self.folder / "output.log").open("ab") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **account)
        wait_until(self._listens, f"{command[0]} listens")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def _listens(self):
        assert self.process.poll() is None, self.logs
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis(Daemon):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def start(self):
        return self.run(
            program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""
        )


class Nginx(Daemon):
    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def start(self, first_port, second_port):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        openssl = [program("openssl"), *request.split(), *files.split()]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        # websockets' client reads and writes on two threads, and TLS 1.3's late tickets sometimes jam it.
        self.trust.maximum_version = ssl.TLSVersion.TLSv1_2
        configuration = (DEPLOY / "nginx.conf").read_text()
        for theirs, ours in {
            ":8001 ": f":{first_port} ",
            ":8002 ": f":{second_port} ",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/guessgame/tls": str(self.folder),
            "/var/cache": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert theirs in configuration
            configuration = configuration.replace(theirs, ours)
        (self.folder / "guessgame.conf").write_text(configuration)
        (self.folder / "nginx.conf").write_text(NGINX_MAIN)
        return self.run(program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr")
