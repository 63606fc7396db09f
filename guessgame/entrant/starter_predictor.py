"""A predictor to start from: it counts which symbol follows which in training.txt.

Fewer bits are better. In English, knowing nothing costs 4.755 a symbol. To do better, remember more
than one symbol, and decide what to do when the training text never had that longer context.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

# This part runs once, so do your training here.
TRAINING_TEXT = Path(__file__).with_name("training.txt").read_text(encoding="utf-8").replace("\n", " ")
ALPHABET = sorted(set(TRAINING_TEXT))
FOLLOWERS: dict[str, Counter[str]] = defaultdict(Counter)
for (first, second), count in Counter(pairwise(TRAINING_TEXT)).items():
    FOLLOWERS[first][second] = count


def predict(opening: str, seen: str) -> dict[str, float]:
    """Give a weight to each symbol that could come next. The weights need not add up to one.

    opening: the text before the passage, as printed, with capitals and punctuation. A space follows it.
    seen:    the passage so far, in small letters and spaces. It is empty at first.

    Calls for different passages take turns, so work from the arguments and not from the last call.
    """
    last = seen[-1] if seen else " "
    return {symbol: FOLLOWERS[last][symbol] + 1 for symbol in ALPHABET}
