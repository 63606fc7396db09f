"""`guessgame library`: list the library's sources, and add any of them now."""

import argparse
import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

from corpora.errors import UserError
from guessgame.cli.tables import print_table

if TYPE_CHECKING:
    from corpora.library.catalogue import Entry
    from corpora.library.queries import Standing


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("library", help="list and add the library's open texts")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    listing = commands.add_parser("list", help="list every source, and what this site has of it")
    listing.add_argument("--json", action="store_true", help="print one JSON array")
    listing.set_defaults(run=_list)

    add = commands.add_parser("add", help="fetch and load sources now")
    add.add_argument("names", nargs="+", metavar="NAME", help="as `list` prints it, or a language's code")
    add.set_defaults(run=_add)


def _list(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        from corpora.library.queries import pool_sizes, standings

        sizes = pool_sizes()
        rows = [_facts(each, sizes[each.entry.slug]) for each in standings()]
    if args.json:
        print(json.dumps(rows))
        return
    columns = ("name", "language", "shelf", "passages", "state")
    print_table(
        [
            [*map(str.upper, columns), ""],
            *([*(str(row[column]) for column in columns), row["reason"]] for row in rows),
        ]
    )


def _facts(standing: "Standing", sizes: Counter[str]) -> dict[str, Any]:
    from corpora.models import Passage

    entry = standing.entry
    return {
        "name": entry.source.name,
        "language": entry.language.code,
        "title": entry.title,
        "shelf": entry.shelf,
        "licence": entry.licence,
        "url": entry.source.archive_url(),
        "commit": entry.source.commit,
        "sha256": entry.sha256,
        "state": standing.state,
        "reason": standing.fetch.reason if standing.fetch else "",
        "passages": sizes.total(),
        "pools": {pool: sizes[pool] for pool in Passage.Pool.values},
    }


def _add(args: argparse.Namespace) -> None:
    from corpora.library.catalogue import entries_named
    from guessgame.cli.serve import load_built_in_texts
    from guessgame.database.starting import django_ready

    if unknown := [name for name in args.names if not entries_named(name)]:
        raise UserError(
            f"The library has no {', '.join(unknown)}. `guessgame library list` prints its names."
        )
    entries = dict.fromkeys(entry for name in args.names for entry in entries_named(name))
    with django_ready():
        load_built_in_texts()  # First, so that no passage of the library repeats one of theirs.
        outcomes = [_add_entry(entry) for entry in entries]
    if not all(outcomes):
        sys.exit(1)


def _add_entry(entry: "Entry") -> bool:
    from corpora.library.actions import report_failure
    from corpora.library.loading import load_entry
    from corpora.library.unpacking import Unavailable

    name = f"{entry.source.name}, in {entry.language.name}"
    try:
        added = load_entry(entry)
    except Unavailable as error:
        report_failure([entry], str(error))
        print(f"{name}: not added, because {error}.", file=sys.stderr, flush=True)
        return False
    print(f"{name}: already here." if added is None else f"{name}: added {added:,} passages.", flush=True)
    return True
