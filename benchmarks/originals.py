"""The machines' cross-entropy on the English originals, the library and the starter books.

    python -m benchmarks.originals [original] [library] [starter]

It reads the site in GUESSGAME_DATA_DIR, and stores nothing. Every machine plays the same sample.
"""

import sys
from random import Random

import numpy as np

from guessgame.database.starting import django_ready

SAMPLE = 60
_BATCH = 8


def main():
    from django.conf import settings

    from corpora.machines.registry import LANGUAGE_MODELS, SYMBOL_MACHINES
    from corpora.models import Corpus, Passage
    from corpora.queries import symbol_forecasts_for
    from corpora.text.passages import TEXT_SYMBOLS, CutPassage

    models = {model.key: model.load(model.fetch(settings.DATA_DIR)) for model in LANGUAGE_MODELS}
    for origin in map(Corpus.Origin, sys.argv[1:] or Corpus.Origin.values):
        passages = list(Passage.objects.filter(corpus__origin=origin, corpus__language="en").order_by("text"))
        if not passages:
            continue
        sample = Random(1951).sample(passages, SAMPLE)
        cuts = [CutPassage(each.lead_in, each.text[:TEXT_SYMBOLS], each.printed_text) for each in sample]
        print(f"{origin.label}: {SAMPLE} of {len(passages):,} passages")
        for key, machine in SYMBOL_MACHINES.items():
            if key in models:
                batches = (cuts[start : start + _BATCH] for start in range(0, SAMPLE, _BATCH))
                plays = [play for batch in batches for play in models[key].play(batch)]
            else:
                plays = [symbol_forecasts_for(each)[key] for each in sample]
            bits = np.array(
                [play.records["surprisal_bits"][:TEXT_SYMBOLS].mean(dtype=float) for play in plays]
            )
            print(f"  {machine.name:12}{bits.mean():.2f} ± {bits.std(ddof=1) / SAMPLE**0.5:.2f}", flush=True)


if __name__ == "__main__":
    with django_ready():
        main()
