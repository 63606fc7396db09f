"""The process that loads the starter corpora, so that the web process never holds the n-grams."""

import sys

from tqdm import tqdm

from corpora.job_queue import defer
from corpora.originals.load import load_originals
from corpora.starter.load import load_starter_corpora
from corpora.starter.ngrams import save_starter_ngrams
from corpora.text.languages import ENGLISH
from guessgame.database.starting import one_process_at_a_time


def main() -> None:
    layout = "{bar:30} {percentage:3.0f}% {desc}"
    with one_process_at_a_time("load"), tqdm(total=1, bar_format=layout, file=sys.stdout) as bar:

        def show(label: str, fraction: float) -> None:
            bar.n = fraction
            bar.set_description_str(label, refresh=sys.stdout.isatty())  # A log gets only the outcome.

        load_starter_corpora(show, save_starter_ngrams)
        load_originals(ENGLISH)  # A site that is older than they are has its starter passages already.
        # For a scheduler that is running already. One that starts later looks for itself.
        defer("corpora.jobs.grade_passages")
        defer("corpora.jobs.load_other_originals")
        show("Passages loaded", 1)
