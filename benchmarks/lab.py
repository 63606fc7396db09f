"""How long the model's seat takes to answer, asking as its page does."""

import argparse
import re
import secrets
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import Request, urlopen

_PUPILS = 30
_ALONE = 10


def seconds_to_answer(site: str) -> float:
    """A new visitor asks about a new text of about eight tokens."""
    text = f"In room {secrets.randbelow(10_000)} the cat sat on the"
    cookie = f"guessgame_csrf={secrets.token_hex(16)}"
    request = Request(f"{site}/lab/next-word/?{urlencode({'text': text})}", headers={"Cookie": cookie})
    started = time.perf_counter()
    while waiting := re.search(rb'"answer" data-pause-ms="(\d+)"', page := urlopen(request).read()):
        time.sleep(int(waiting[1]) / 1000)
    if b"candidates" not in page:
        sys.exit("GPT-2 is not ready on that server.")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="of a running server with GPT-2, such as http://127.0.0.1:8000")
    site = parser.parse_args().address.rstrip("/")
    alone = [seconds_to_answer(site) for _ in range(_ALONE)]
    with ThreadPoolExecutor(_PUPILS) as pupils:
        together = list(pupils.map(seconds_to_answer, [site] * _PUPILS))
    for name, seconds in (("One at a time", alone), (f"{_PUPILS} at once", together)):
        print(f"{name}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
