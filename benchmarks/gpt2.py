"""CPU time a passage for GPT-2 on one thread: the plain beam, then a queue, then a queue with words.

.venv/bin/python -m benchmarks.gpt2 PASSAGES.jsonl
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from corpora.machines.forecasts import FAVOURITES_KEPT, SymbolForecasts
from corpora.machines.gpt2.files import FILES
from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.machines.interface import Predictor
from corpora.text.languages import ENGLISH
from corpora.text.passage_file import ListedPassage, read_passages
from tests.support.gpt2_fixture import CACHE

WORKER_BATCH = 8
LEAST_SPEED_UP = 2
MOST_BITS_LOST = 0.02

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def play_plainly(predictor: Predictor, passages: list[ListedPassage]) -> list[SymbolForecasts]:
    """Through `start` and `observe`, one passage at a time."""
    return [
        SymbolForecasts.from_distributions(rows, passage.text, ENGLISH.alphabet)
        for passage, rows in zip(passages, Predictor.distributions(predictor, passages), strict=True)
    ]


def in_batches(
    play: Callable[[list[ListedPassage]], list[Result]], passages: list[ListedPassage]
) -> list[Result]:
    starts = range(0, len(passages), WORKER_BATCH)
    return [each for start in starts for each in play(passages[start : start + WORKER_BATCH])]


def cross_entropy(plays: list[SymbolForecasts]) -> float:
    return float(np.concatenate([play.records["surprisal_bits"] for play in plays]).mean())


def peak_megabytes() -> float:
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    passages = read_passages(parser.parse_args().file.read_text(encoding="utf-8"), ENGLISH)
    folder = FILES.folder(CACHE)
    predictor, loading = timed(lambda: Gpt2Predictor.load(folder))
    kernels = ", ".join(f"{each['internal_api']} {each.get('architecture')}" for each in threadpool_info())
    print(f"Loading: {loading:.1f} s, peak {peak_megabytes():.0f} MB. BLAS: {kernels}")

    count = len(passages)
    plain, plain_seconds = timed(lambda: play_plainly(predictor, passages))
    print(f"Plain beam: {plain_seconds / count:.2f} s a passage, {cross_entropy(plain):.4f} bits")
    queued, queued_seconds = timed(lambda: in_batches(predictor.play, passages))
    print(f"Queue: {queued_seconds / count:.2f} s a passage, {cross_entropy(queued):.4f} bits")
    speed_up, lost = plain_seconds / queued_seconds, cross_entropy(queued) - cross_entropy(plain)
    print(f"The queue is {speed_up:.1f} times as fast and loses {lost:.4f} bits")

    plays, seconds = timed(lambda: in_batches(predictor.play_all, passages))
    words = [word for _, words in plays for word in words]
    ranks = np.array([word.rank for word in words])
    bits = np.mean([word.surprisal_bits for word in words])
    print(f"Queue with words: {seconds / count:.2f} s a passage")
    print(
        f"{len(words)} words: {(ranks == 1).mean():.1%} first time, "
        f"{(ranks <= FAVOURITES_KEPT).mean():.1%} in the top five, {bits:.2f} bits a word"
    )
    print(f"One passage alone with words: {timed(lambda: predictor.play_all(passages[:1]))[1]:.2f} s")
    print(f"Peak resident memory: {peak_megabytes():.0f} MB")
    if speed_up < LEAST_SPEED_UP or lost > MOST_BITS_LOST:
        sys.exit(f"The queue should be {LEAST_SPEED_UP} times as fast, losing at most {MOST_BITS_LOST} bits.")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
