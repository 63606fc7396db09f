"""The process that loads the starter corpora, so that the web process never holds the n-grams."""

import sys

from tqdm import tqdm

from corpora.starter.load import load_starter_corpora
from corpora.starter.ngrams import save_starter_ngrams
from guessgame.database.starting import one_process_at_a_time


def main() -> None:
    layout = "{bar:30} {percentage:3.0f}% {desc}"
    with one_process_at_a_time("load"), tqdm(total=1, bar_format=layout, file=sys.stdout) as bar:

        def show(label: str, fraction: float) -> None:
            bar.n = fraction
            bar.set_description_str(label, refresh=sys.stdout.isatty())  # A log gets only the outcome.

        load_starter_corpora(show, save_starter_ngrams)
        show("Passages loaded", 1)
