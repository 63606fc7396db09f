"""Time a first start and later ones, and weigh the web process.

.venv/bin/python -m benchmarks.startup

With GUESSGAME_LIBRARY_DIR set, the library loads from there meanwhile. Without it, there is no library.

A start is timed from launching `guessgame serve --no-model` until /healthz answers 200. Later starts are
the median of five. The process is weighed after a first start and 200 page views.
"""

import os
import re
import statistics
import time

import httpx
import psutil

from benchmarks.apart import own_data_directory
from tests.support.live_site import LiveSite

LATER_STARTS = 5
PAGE_VIEWS = 200


def seconds_until_healthy(site: LiveSite) -> float:
    began = time.perf_counter()
    site.start()
    httpx.get(f"{site.url}/healthz", trust_env=False).raise_for_status()
    return time.perf_counter() - began


def seconds_to_a_round(site: LiveSite) -> float:
    """From the home page, by its Play button."""
    began = time.perf_counter()
    with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as client:
        (token, *_) = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)
        page = client.post("/play/", data={"csrfmiddlewaretoken": token, "mode": "letters"})
    assert page.raise_for_status().url.path.startswith("/rounds/"), page.url
    return time.perf_counter() - began


def megabytes_after_page_views(site: LiveSite) -> float:
    with httpx.Client(trust_env=False) as client:
        for _ in range(PAGE_VIEWS):
            client.get(site.url).raise_for_status()
    return psutil.Process(site.process.pid).memory_info().rss / 1e6


def main() -> None:
    library = bool(os.environ.get("GUESSGAME_LIBRARY_DIR"))
    with own_data_directory() as directory, LiveSite(directory, library=library) as site:
        first = seconds_until_healthy(site)
        print(f"First start: {first:.1f} s, and to its first round {first + seconds_to_a_round(site):.1f} s")
        print(f"Web process after that and {PAGE_VIEWS} pages: {megabytes_after_page_views(site):.0f} MB")
        later = []
        for _ in range(LATER_STARTS):
            site.stop()
            later.append(seconds_until_healthy(site))
        print(f"Later starts: median {statistics.median(later):.1f} s, slowest {max(later):.1f} s")


if __name__ == "__main__":
    main()
