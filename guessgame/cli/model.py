"""`guessgame model score`: have a machine play a file of passages. Needs no database."""

import argparse
import json
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from corpora.errors import UserError
from corpora.machines.kinds import LanguageModel
from corpora.machines.registry import LETTER_NGRAMS, SYMBOL_MACHINES
from corpora.text.languages import ENGLISH, LANGUAGES, Language
from guessgame.cli.arguments import read_file

if TYPE_CHECKING:
    from corpora.machines.interface import Predictor
    from corpora.text.passage_file import ListedPassage

MAX_INPUT_BYTES = 2_000_000


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("model", help="work with the machine opponents")
    score = parser.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser(
        "score",
        help="have a machine play a file of passages",
        description='Play passages: one JSON object a line, with "lead_in" and "text".',
    )
    score.add_argument("file", metavar="FILE")
    keys = list(SYMBOL_MACHINES)
    player = score.add_mutually_exclusive_group(required=True)
    player.add_argument("--model", choices=keys, metavar="KEY", help=", ".join(keys))
    player.add_argument("--predictor", metavar="PY", help="a Python file of your own that defines predict")
    score.add_argument("--language", choices=LANGUAGES, default=ENGLISH.code, help="default: en")
    score.add_argument("--json", action="store_true", help="print one JSON object")
    score.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from games.scoring.machine_figures import machine_figures

    language = LANGUAGES[args.language]
    passages = _read(args.file, language)
    if args.model:
        name, plays = SYMBOL_MACHINES[args.model].name, _predictor(args.model, language).play(passages)
    else:
        from guessgame.entrant.local_play import play_locally
        from guessgame.entrant.predictor_file import PredictorFile

        name, plays = args.predictor, play_locally(PredictorFile(args.predictor), passages, language.alphabet)
    figures = {"model": args.model or args.predictor, **machine_figures(plays, language.alphabet_size)}
    kind = "Machine" if args.model else "Predictor"
    print(json.dumps(figures) if args.json else figures_in_words(kind, name, figures))


def _predictor(key: str, language: Language) -> "Predictor":
    machine = SYMBOL_MACHINES[key]
    if language is not ENGLISH and not (isinstance(machine, LanguageModel) and machine.plays(language)):
        raise UserError(f"Here {machine.name} plays only English, and not {language.name}.")
    if not isinstance(machine, LanguageModel):
        from corpora.starter.selection import starter_training_text

        return LETTER_NGRAMS[key].train(starter_training_text(), ENGLISH)
    from guessgame.data_directory import writable_data_directory

    folder = machine.fetch(writable_data_directory(), partial(_show_download, machine.name))
    return machine.load(folder).in_language(language)


def _show_download(name: str, done: int, total: int) -> None:
    line = f"\rDownloading {name}: {done // 1_000_000} of {total // 1_000_000} MB"
    print(line, end="\n" if done == total else "", file=sys.stderr, flush=True)


def _read(file: str, language: Language) -> "list[ListedPassage]":
    from corpora.text.decoding import decode
    from corpora.text.passage_file import read_passages

    data = read_file(file, MAX_INPUT_BYTES)
    if len(data) > MAX_INPUT_BYTES:
        raise UserError(f"{file} is over the limit of {MAX_INPUT_BYTES // 1_000_000} MB. Score it in parts.")
    content = decode(data)
    try:
        return read_passages(content, language)
    except UserError as error:
        raise UserError(f"{file}: {error}.") from None


def figures_in_words(kind: str, name: str, figures: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"{kind:15}{name}",
            f"Passages       {figures['passages']}",
            f"Symbols        {figures['symbols']}",
            f"First guess    {figures['first_guess_rate']:.0%}",
            f"Cross-entropy  {figures['cross_entropy']:.3f} bits a symbol",
            f"Score          {figures['score']:.2f} bits a symbol",
        ]
    )
