"""Each model's forward passes beside the same ones in `transformers`, by CPU time on one thread.

    python -m benchmarks.against_torch PASSAGES.jsonl [--model KEY] [--dtype float32 bfloat16]

It needs torch and transformers, which the project does not. In an environment of their own:

    pip install torch transformers threadpoolctl
    pip install -r requirements/serve.txt -r requirements/test.txt

The symbols of the file's first 8 passages are played together, and each pass is made by each in turn.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.models import WORKER_BATCH, blas_kernels, cross_entropy, folder_of
from benchmarks.torch_network import TorchNetwork
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.machines.transformer.network import Step
from corpora.text.languages import ENGLISH
from corpora.text.passage_file import read_passages


class SideBySide:
    """Makes each pass in every network in turn, so that all meet the same load on a shared computer."""

    def __init__(self, own, others):
        self.own, self.others = own, others
        self.seconds = 0
        self.contexts = {name: {} for name in others}
        self.widest_gap = dict.fromkeys(others, 0)

    def forward(self, steps):
        began = time.process_time()
        contexts, logits = self.own.forward(steps)
        self.seconds += time.process_time() - began
        for name, other in self.others.items():
            theirs = self.contexts[name]
            longer, their_logits = other.forward(
                [Step(theirs.get(context.tokens, context), new_tokens) for context, new_tokens in steps]
            )
            theirs.update((context.tokens, context) for context in longer)
            self.widest_gap[name] = max(self.widest_gap[name], np.abs(logits - their_logits).max())
        return contexts, logits


def compare(model, passages, dtypes):
    folder = folder_of(model)
    loaded = model.load(folder)
    both = SideBySide(loaded.network, {dtype: TorchNetwork(model.files, folder, dtype) for dtype in dtypes})
    plays = type(loaded)(both, loaded.tokenizer).play(passages)
    print(f"{model}: {both.seconds / len(passages):.2f} s a passage, {cross_entropy(plays):.4f} bits")
    for dtype, other in both.others.items():
        print(
            f"  transformers in {dtype}: {other.seconds / len(passages):.2f} s, "
            f"{other.seconds / both.seconds:.2f} times as long; logits within {both.widest_gap[dtype]:.2g}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model", choices=[model.key for model in LANGUAGE_MODELS])
    parser.add_argument("--dtype", nargs="+", default=["float32"], choices=["float32", "bfloat16"])
    args = parser.parse_args()
    passages = read_passages(args.file.read_text(encoding="utf-8"), ENGLISH)[:WORKER_BATCH]
    print(f"The first {len(passages)} passages, played together. BLAS: {blas_kernels()}")
    for model in LANGUAGE_MODELS:
        if args.model in (None, model.key):
            compare(model, passages, args.dtype)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
