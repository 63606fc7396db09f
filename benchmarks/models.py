"""The language models' CPU time a passage on one thread, and the memory that they take together.

python -m benchmarks.models PASSAGES.jsonl
"""

import argparse
import resource
import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from corpora.machines.forecasts import FAVOURITES_KEPT
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.text.languages import ENGLISH
from corpora.text.passage_file import read_passages
from tests.support.gpt2_fixture import CACHE

WORKER_BATCH = 8


def folder_of(model):
    return model.files.folder(CACHE.with_name(model.key))


def blas_kernels():
    pools = (each for each in threadpool_info() if each["user_api"] == "blas")
    return ", ".join(f"{each['internal_api']} {each.get('architecture')}" for each in pools)


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def in_batches(play, passages):
    starts = range(0, len(passages), WORKER_BATCH)
    return [each for start in starts for each in play(passages[start : start + WORKER_BATCH])]


def cross_entropy(plays):
    return float(np.concatenate([play.records["surprisal_bits"] for play in plays]).mean())


def peak_megabytes():
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def measure(predictor, passages):
    plays, seconds = timed(in_batches, predictor.play_all, passages)
    symbols = [symbols for symbols, _ in plays]
    records = np.concatenate([each.records for each in symbols])
    print(f"  Symbols and words, {WORKER_BATCH} together: {seconds / len(passages):.2f} s a passage")
    print(f"  One passage alone: {timed(predictor.play_all, passages[:1])[1]:.2f} s")
    print(f"  {cross_entropy(symbols):.4f} bits a symbol, {(records['rank'] == 1).mean():.1%} first time")
    words = [word for _, words in plays for word in words]
    ranks = np.array([word.rank for word in words])
    bits = np.mean([word.surprisal_bits for word in words])
    print(
        f"  {len(words)} words: {(ranks == 1).mean():.1%} first time, "
        f"{(ranks <= FAVOURITES_KEPT).mean():.1%} in the top five, {bits:.2f} bits a word"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    passages = read_passages(parser.parse_args().file.read_text(encoding="utf-8"), ENGLISH)
    print(f"BLAS: {blas_kernels()}")
    loaded = {}  # All are kept, as in the worker.
    for model in LANGUAGE_MODELS:
        loaded[model], seconds = timed(model.load, folder_of(model))
        print(f"{model}: loaded in {seconds:.1f} s")
        measure(loaded[model], passages)
        print(f"  Peak resident memory so far: {peak_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
