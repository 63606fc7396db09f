"""The real server fetches the library, here from a stand-in that has one of its books."""

import json
import subprocess

import httpx

from tests.support.library import REAL_ARCHIVES, needs_real_archives
from tests.support.live_site import GUESSGAME, LiveSite, wait_until

BOOK = "a-a-milne_winnie-the-pooh"


@needs_real_archives
def test_a_site_gains_what_can_be_had_and_asks_for_the_rest_no_sooner_for_a_restart(
    started_directory, mirror
):
    mirror.archives[BOOK] = (REAL_ARCHIVES / f"{BOOK}.zip").read_bytes()
    with LiveSite(started_directory("library site"), library=True) as site:
        site.start(until="tries again in an hour")
        assert f"passages from {BOOK}" in site.output
        assert site.output.count("HTTP 404") == 1
        assert len(mirror.asked) == len(set(mirror.asked)) == 12
        assert "A. A. Milne" in httpx.get(f"{site.url}/texts/winnie-the-pooh/", trust_env=False).text

        site.restart()
        assert "could not be fetched" in httpx.get(f"{site.url}/texts/", trust_env=False).text
        with site.connect() as database:
            jobs = "SELECT FROM procrastinate_jobs WHERE task_name LIKE '%fetch_library'"
            wait_until(lambda: not database.execute(jobs).rowcount, "the library's job has run")
        listing = subprocess.check_output([*GUESSGAME, "library", "list", "--json"], env=site.environment)
        assert {row["state"] for row in json.loads(listing) if row["language"] != "en"} == {"absent"}
        assert len(mirror.asked) == 12
