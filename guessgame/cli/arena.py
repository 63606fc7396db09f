"""`guessgame arena`: a student's commands. They need no database and no data directory."""

import argparse
import json
import shlex
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from corpora.errors import UserError
from corpora.text.languages import ENGLISH
from guessgame.cli.model import figures_in_words

_ADDRESS_HELP = "the site, such as https://game.example.org"
_TOKEN_HELP = "yours, from the arena’s page"


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("arena", help="enter a predictor of your own in a class’s arena")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    starter = commands.add_parser(
        "starter",
        help="write a predictor to start from, a training text and some passages",
        description="Write mine.py, training.txt and passages.jsonl, overwriting nothing. "
        "The texts are your arena’s, or with no address the English ones that come with the game.",
    )
    starter.add_argument("address", nargs="?", metavar="ADDRESS", help=_ADDRESS_HELP)
    starter.add_argument("--token", metavar="T", help=_TOKEN_HELP)
    starter.add_argument("--into", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    starter.set_defaults(run=write_starter)

    run = commands.add_parser(
        "run",
        help="play your predictor against the server",
        description="Make a practice run, or your one final run. The same command resumes a broken run.",
    )
    run.add_argument("address", metavar="ADDRESS", help=_ADDRESS_HELP)
    run.add_argument("--token", required=True, metavar="T", help=_TOKEN_HELP)
    run.add_argument("--predictor", required=True, metavar="FILE", help="a Python file that defines predict")
    run.add_argument("--final", action="store_true", help="make the run that counts: you get only one")
    run.add_argument("--json", action="store_true", help="print one JSON object")
    run.set_defaults(run=make_run)


def write_starter(args: argparse.Namespace) -> None:
    from guessgame.entrant.client import ArenaClient
    from guessgame.entrant.starter_kit import built_in_kit, write_kit

    if bool(args.address) != bool(args.token):
        raise UserError("Give both the site’s address and --token, or neither. For a folder, use --into.")
    if args.address:
        with closing(ArenaClient(args.address, args.token)) as client:
            kit = client.ask(type="starter")
    else:
        kit = built_in_kit()
    for path, written in write_kit(kit, args.into):
        print(f"Wrote {path}" if written else f"Kept {path}, which was already there")
    language = [] if kit["language"] == ENGLISH.code else ["--language", kit["language"]]
    files = [str(args.into / "passages.jsonl"), "--predictor", str(args.into / "mine.py")]
    print(f"Try it with: guessgame model score {shlex.join([*files, *language])}")


def make_run(args: argparse.Namespace) -> None:
    from guessgame.entrant.client import ArenaClient, play_run
    from guessgame.entrant.predictor_file import PredictorFile

    with closing(ArenaClient(args.address, args.token)) as client:
        predictor = PredictorFile(args.predictor)  # First, so that a file that will not load starts nothing.
        run = client.ask(type="start", final=args.final, program=predictor.fingerprint)
        print(_opening_words(run), file=sys.stderr)
        result = play_run(client, run, predictor)
    if args.json:
        print(json.dumps({"arena": run["arena"], "final": run["final"], **result}))
        return
    print(figures_in_words("Run", "Final" if args.final else "Practice", result))
    if not args.final:
        print("Practice does not count. Add --final to make the one run that does.")


def _opening_words(run: dict[str, Any]) -> str:
    if run["result"]:
        return f"You have already made your final run in “{run['arena']}”. This is its result."
    if run["position"]:
        return f"Resuming your run in “{run['arena']}” at symbol {run['position'] + 1} of each passage."
    return f"Your final run in “{run['arena']}”." if run["final"] else f"A practice run in “{run['arena']}”."
