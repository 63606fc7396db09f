"""Times every page and download that links lead to, and the operator's commands, slowest first.

    python -m benchmarks.pages [--scale 10] [--data FOLDER]

At scale 1 the site has 1,000 players, a class of 30 after 13 lessons, and a league of ten classes.

Links are followed as five kinds of visitor. A time is the median of five requests made in the process.
"""

import argparse
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urljoin, urlsplit

from lxml import html

from benchmarks.apart import own_data_directory
from benchmarks.boards import cost_of
from guessgame.database.starting import django_ready

TIMINGS = 5
SLOW_MS = 500  # Asked for only twice.
COMMANDS = (
    ["--help"],
    ["corpus", "list"],
    ["library", "list"],
    ["backup", "{folder}"],
)


class Timing(NamedTuple):
    milliseconds: float
    first_milliseconds: float
    queries: int
    kind: str
    viewer: str
    address: str


def walk(name: str, cookies: object, unlinked: list[str]) -> Iterator[Timing]:
    """One address for each route, and for each set of parameters that it is given."""
    from django.test import Client
    from django.urls import resolve

    browser, waiting, seen, answers = Client(), deque([*unlinked, "/"]), set(), []
    browser.cookies = cookies

    def visit() -> None:
        response = browser.get(address)
        answers.append((response, response.getvalue()))

    while waiting:
        parts = urlsplit(address := waiting.popleft())
        if parts.netloc or parts.path.startswith(("/static/", "/admin/")):
            continue
        if (key := (resolve(parts.path).url_name, *sorted(parse_qs(parts.query)))) in seen:
            continue
        seen.add(key)
        first = cost_of(visit)
        response, body = answers.pop()
        if response.status_code == 302:
            waiting.append(urljoin(address, response.url))
            seen.remove(key)
            continue
        assert response.status_code == 200, f"{address} gave {name} {response.status_code}"
        costs = [cost_of(visit) for _ in range(1 if first.milliseconds > SLOW_MS else TIMINGS)]
        answers.clear()
        kind = "download" if "attachment" in response.get("Content-Disposition", "") else "page"
        median = statistics.median(each.milliseconds for each in costs)
        yield Timing(median, first.milliseconds, costs[-1].queries, kind, name, address)
        if response["Content-Type"].startswith("text/html") and body.strip():
            waiting += [urljoin(address, link) for link in html.fromstring(body).xpath("//a/@href")]


def time_commands() -> Iterator[tuple[str, float]]:
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o777)
            words, began = [each.format(folder=f"{folder}/backup") for each in command], time.perf_counter()
            subprocess.run([sys.executable, "-m", "guessgame", *words], check=True, capture_output=True)
            yield " ".join(command), time.perf_counter() - began


def viewers_of(folder: Path, scale: int) -> list[tuple]:
    from benchmarks.simulated_school import fill
    from corpora.starter.load import load_starter_corpora

    kept = folder / "simulated" / f"viewers-{scale}"
    if not kept.exists():
        load_starter_corpora(lambda label, fraction: None)
        viewers = [(name, visitor.http.cookies, unlinked) for name, visitor, unlinked in fill(scale)]
        kept.parent.mkdir()
        kept.write_bytes(pickle.dumps(viewers))
    return pickle.loads(kept.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=1, choices=range(1, 11), metavar="N")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="keep the site here between runs")
    args = parser.parse_args()
    if args.data and args.data.exists() and not (args.data / "simulated" / f"viewers-{args.scale}").exists():
        parser.error(f"{args.data} was not made by this program at this scale")
    with ExitStack() as stack:
        folder = stack.enter_context(own_data_directory(args.data))
        stack.enter_context(django_ready())
        from django.conf import settings

        settings.ALLOWED_HOSTS = ["testserver"]
        timings = [timing for viewer in viewers_of(folder, args.scale) for timing in walk(*viewer)]
        for kind in ("page", "download"):
            print(f"\n{'ms':>6} {'first':>6} {'queries':>7}  {kind}")
            for each in sorted((each for each in timings if each.kind == kind), reverse=True):
                print(f"{each[0]:6.0f} {each[1]:6.0f} {each.queries:7}  {each.address} ({each.viewer})")
        print()
        for command, seconds in time_commands():
            print(f"{seconds:5.1f} s  guessgame {command}")


if __name__ == "__main__":
    main()
