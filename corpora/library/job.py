"""One try at each entry of the library that is due. The web process never imports this."""

import logging
import sys
from collections import defaultdict

from corpora.library.actions import count_try, report_failure
from corpora.library.catalogue import Entry
from corpora.library.fetching import Unreachable
from corpora.library.loading import load_entry
from corpora.library.queries import due_entries
from corpora.library.unpacking import Unavailable
from corpora.marks import translatable

logger = logging.getLogger(__name__)

MOST_TRIES = 3  # A restart is no failure, but a load that keeps ending its process must rest.

_MOST_NAMES_A_LINE = 3


def fetch_due_entries() -> None:
    """Failures with one cause share one line."""
    if due := due_entries():  # Not translated.
        print(f"Fetching {len(due)} of the library's texts in the background.", flush=True)
    failures: dict[str, list[Entry]] = defaultdict(list)
    while due := due_entries():
        entry = due[0]
        try:
            if (added := _try(entry)) is not None:
                print(_news(entry, added, len(due_entries())), flush=True)
        except Unavailable as error:
            failed = due if isinstance(error, Unreachable) else [entry]
            report_failure(failed, str(error))
            failures[str(error)] += failed
    for reason, entries in failures.items():
        print(_complaint(entries, reason), file=sys.stderr, flush=True)


def _try(entry: Entry) -> int | None:
    if count_try(entry) > MOST_TRIES:
        raise Unavailable(translatable("loading was stopped several times before it finished"))
    try:
        return load_entry(entry)
    except Unavailable:
        raise
    except Exception:
        logger.exception("%s could not be loaded", entry.slug)
        raise Unavailable(translatable("the server met an error while loading")) from None


def _news(entry: Entry, added: int, left: int) -> str:  # Not translated.
    to_come = f"{left} more to come" if left else "That was the last"
    return f"The library has gained {added:,} passages from {entry.source.name}. {to_come}."


def _complaint(entries: list[Entry], reason: str) -> str:  # Not translated.
    names = list(dict.fromkeys(entry.source.name for entry in entries))
    lacking = ", ".join(names) if len(names) <= _MOST_NAMES_A_LINE else f"{len(names)} of its sources"
    return f"The library lacks {lacking} because {reason}. The game goes on, and tries again in an hour."
