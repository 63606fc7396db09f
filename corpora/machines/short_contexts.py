"""The n-grams' forecasts from a few symbols that need not begin or end a word."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from corpora.machines.forecasts import Forecast
from corpora.machines.interface import Predictor
from corpora.text.passages import CutPassage


def forecasts_after(
    contexts: Sequence[str], answers: str, longest_order: int, ngram_of_order: Callable[[int], Predictor]
) -> list[Forecast]:
    """Each comes from the n-gram that uses all of its context, up to `longest_order`."""
    by_order = defaultdict(list)
    for index, context in enumerate(contexts):
        by_order[min(len(context) + 1, longest_order)].append(index)
    found = {}
    for order, indexes in by_order.items():
        ngram = ngram_of_order(order)
        grams = [CutPassage("", (contexts[index] + answers[index])[-order:], "") for index in indexes]
        for index, played in zip(indexes, ngram.play(grams), strict=True):
            found[index] = played.unpack(ngram.language.alphabet)[-1]
    return [found[index] for index in range(len(contexts))]
