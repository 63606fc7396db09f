"""`guessgame model score`: have a machine play a file of passages. Needs no database."""

import argparse
import json
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from corpora.errors import UserError
from corpora.machines.kinds import LanguageModel
from corpora.machines.registry import LETTER_NGRAMS, SYMBOL_MACHINES
from corpora.text.languages import ENGLISH
from guessgame.cli.arguments import read_file

if TYPE_CHECKING:
    from corpora.machines.forecasts import SymbolForecasts
    from corpora.machines.interface import Predictor
    from corpora.text.passage_file import ListedPassage

MAX_INPUT_BYTES = 2_000_000


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("model", help="work with the machine opponents")
    score = parser.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser(
        "score",
        help="have a machine play a file of passages",
        description='Play English passages: one JSON object a line, with "lead_in" and "text".',
    )
    score.add_argument("file", metavar="FILE")
    keys = list(SYMBOL_MACHINES)
    score.add_argument("--model", required=True, choices=keys, metavar="KEY", help=", ".join(keys))
    score.add_argument("--json", action="store_true", help="print one JSON object")
    score.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    passages = _read(args.file)
    predictor = _predictor(args.model)
    figures = {"model": args.model, **_figures(predictor.play(passages))}
    print(json.dumps(figures) if args.json else _in_words(figures))


def _predictor(key: str) -> "Predictor":
    machine = SYMBOL_MACHINES[key]
    if not isinstance(machine, LanguageModel):
        from corpora.starter.selection import starter_training_text

        return LETTER_NGRAMS[key].train(starter_training_text(), ENGLISH)
    from guessgame.data_directory import writable_data_directory

    return machine.load(machine.fetch(writable_data_directory(), partial(_show_download, machine.name)))


def _show_download(name: str, done: int, total: int) -> None:
    line = f"\rDownloading {name}: {done // 1_000_000} of {total // 1_000_000} MB"
    print(line, end="\n" if done == total else "", file=sys.stderr, flush=True)


def _read(file: str) -> "list[ListedPassage]":
    from corpora.text.decoding import decode
    from corpora.text.passage_file import read_passages

    data = read_file(file, MAX_INPUT_BYTES)
    if len(data) > MAX_INPUT_BYTES:
        raise UserError(f"{file} is over the limit of {MAX_INPUT_BYTES // 1_000_000} MB. Score it in parts.")
    content = decode(data)
    try:
        return read_passages(content, ENGLISH)
    except UserError as error:
        raise UserError(f"{file}: {error}.") from None


def _figures(plays: "list[SymbolForecasts]") -> dict[str, Any]:
    import numpy as np

    from games.scoring.costs import guess_costs

    records = np.concatenate([play.records for play in plays])
    costs = np.array(guess_costs(ENGLISH.alphabet_size))
    return {
        "passages": len(plays),
        "symbols": len(records),
        "cross_entropy": float(records["surprisal_bits"].mean(dtype=np.float64)),
        "first_guess_rate": float((records["rank"] == 1).mean()),
        "score": float(costs[records["rank"] - 1].mean()),
    }


def _in_words(figures: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"Machine        {SYMBOL_MACHINES[figures['model']].name}",
            f"Passages       {figures['passages']}",
            f"Symbols        {figures['symbols']}",
            f"First guess    {figures['first_guess_rate']:.0%}",
            f"Cross-entropy  {figures['cross_entropy']:.2f} bits a symbol",
            f"Score          {figures['score']:.2f} bits a symbol",
        ]
    )
