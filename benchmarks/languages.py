"""The language models against Kneser-Ney outside English, on a seeded sample of each language's originals.

    python -m benchmarks.languages

Kneser-Ney learns from all the other originals in the language.
"""

from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.models import cross_entropy, folder_of, in_batches, timed
from corpora.machines.registry import LANGUAGE_MODELS, LETTER_NGRAMS
from corpora.originals.passages import read_originals
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, LANGUAGES, SPACE
from corpora.text.passages import TEXT_SYMBOLS, CutPassage

SAMPLE = 12


def report(name, predictor, passages):
    plays, seconds = timed(in_batches, predictor.play, passages)
    each = np.array([cross_entropy([play]) for play in plays])
    error = each.std(ddof=1) / len(each) ** 0.5
    print(
        f"  {name:12}{each.mean():.2f} ± {error:.2f} bits, {seconds / len(each):.1f} s a passage", flush=True
    )


def main():
    others = [language for language in LANGUAGES.values() if language is not ENGLISH]
    models = {each: each.load(folder_of(each)) for each in LANGUAGE_MODELS if any(map(each.plays, others))}
    ngram = LETTER_NGRAMS["kneser-ney"]
    for language in others:
        cuts = [original.cut for original in read_originals(language)]
        Random(1951).shuffle(cuts)
        sample = [CutPassage(cut.lead_in, cut.text[:TEXT_SYMBOLS], cut.printed_text) for cut in cuts[:SAMPLE]]
        prose = fold(SPACE.join(cut.printed for cut in cuts[SAMPLE:]), language)
        print(f"{language.name}: {SAMPLE} passages, and {len(prose):,} symbols to learn from")
        report(ngram.name, ngram.train(prose, language), sample)
        for model, predictor in models.items():
            report(model.name, predictor.in_language(language), sample)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
