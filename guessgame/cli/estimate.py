"""`guessgame estimate`: score a game that was played on paper."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from corpora.errors import UserError
from guessgame.cli.arguments import read_file

if TYPE_CHECKING:
    from games.scoring.histogram import Histogram

MAX_INPUT_BYTES = 10_000_000
ALPHABET_SIZES = range(2, 257)


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "estimate",
        help="score guess numbers from a game played on paper",
        description="Score guess numbers: 3 is found at the third guess, 5+ is given up after five wrong "
        "guesses. Separate them with spaces, commas, semicolons or lines.",
    )
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    parser.add_argument(
        "--alphabet-size", type=int, default=27, metavar="N", help="symbols, counting the space (default: 27)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from corpora.text.decoding import decode
    from games.scoring.histogram import Histogram
    from games.scoring.notation import NotationError, read_guess_numbers

    if args.alphabet_size not in ALPHABET_SIZES:
        raise UserError(f"--alphabet-size must be from {ALPHABET_SIZES[0]} to {ALPHABET_SIZES[-1]}.")
    source = "standard input" if args.file == "-" else args.file
    data = _read(args.file)
    if len(data) > MAX_INPUT_BYTES:
        raise UserError(f"{source} is over the limit of {MAX_INPUT_BYTES // 1_000_000} MB.")
    try:
        outcomes = read_guess_numbers(decode(data), args.alphabet_size)
    except NotationError as error:
        raise UserError(f"{source}: {error}.") from None
    figures = _figures(Histogram.of(outcomes, args.alphabet_size))
    print(json.dumps(figures) if args.json else _in_words(figures))


def _read(file: str) -> bytes:
    if file != "-":
        return read_file(file, MAX_INPUT_BYTES)
    if sys.stdin.isatty():
        print("Type the guess numbers, then Ctrl-D (Ctrl-Z and Enter on Windows).", file=sys.stderr)
    return sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)


def _figures(histogram: "Histogram") -> dict[str, Any]:
    from games.scoring.costs import symbol_cost
    from games.scoring.estimate import shannon_bounds, shannon_estimate

    size, symbols = histogram.alphabet_size, histogram.symbols
    bits = sum(count * symbol_cost(*outcome, size) for outcome, count in histogram.outcomes())
    bounds = shannon_bounds(histogram) if (estimate := shannon_estimate(histogram)) else None
    return {
        "symbols": symbols,
        "alphabet_size": size,
        "first_guess_rate": histogram.found[0] / symbols,
        "score": bits / symbols,
        "lower": bounds and bounds.lower,
        "upper": bounds and bounds.upper,
        "upper_plug_in": bounds and bounds.upper_plug_in,
        "interval": estimate and [estimate.interval_low, estimate.interval_high],
    }


def _in_words(figures: dict[str, Any]) -> str:
    from games.scoring import shannon
    from games.scoring.estimate import MIN_SYMBOLS

    lines = [
        f"Symbols   {figures['symbols']}, {figures['first_guess_rate']:.0%} found at the first guess",
        f"Score     {figures['score']:.2f} bits a symbol",
    ]
    if figures["upper"] is None:
        return "\n".join([*lines, f"Estimate  none: it takes at least {MIN_SYMBOLS} symbols"])
    lower, upper, (low, high) = figures["lower"], figures["upper"], figures["interval"]
    if lower <= upper:
        estimate = f"{lower:.2f} to {upper:.2f} bits a symbol (the lower binds only an ideal guesser)"
    else:
        estimate = f"at most {upper:.2f} bits a symbol (these guesses give no usable lower bound)"
    lines.append(f"Estimate  {estimate}")
    lines.append(f"Interval  {low:.2f} to {high:.2f}, allowing for luck")
    lines.append(f"Shannon   {shannon.LOWER_BITS} to {shannon.UPPER_BITS} for English, in 1951")
    return "\n".join(lines)
