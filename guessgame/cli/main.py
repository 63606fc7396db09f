"""The entry point. Subcommands keep their heavy imports inside `run`, so that each starts quickly."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version

from guessgame.cli import arena, backup, corpus, estimate, library, links, model, serve, worker
from guessgame.cli.exits import INTERRUPTED_STATUS, clean_exits

SUBCOMMANDS = (serve, links, worker, estimate, model, arena, corpus, library, backup)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="guessgame", description="The Shannon Game.")
    parser.add_argument("--version", action="version", version=version("shannon-guessing-game"))
    # A command that runs until it is stopped sets this to 0, or systemd would record a failure.
    parser.set_defaults(stopped_status=INTERRUPTED_STATUS)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in SUBCOMMANDS:
        subcommand.add_parser(subparsers)
    args = parser.parse_args(arguments)
    with clean_exits(args.stopped_status):
        args.run(args)
