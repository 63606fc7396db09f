"""What a machine expected at each word of a text."""

from collections.abc import Sequence
from typing import Any

from corpora.machines.forecasts import FAVOURITES_KEPT, Forecast
from corpora.text.passages import TEXT_WORDS


def opening_words(text: str) -> list[str]:
    return text.split()[:TEXT_WORDS]


def word_forecast(answer: str, surprisal_bits: float, likeliest: Sequence[tuple[str, float]]) -> Forecast:
    """`likeliest` holds words and their chances, best first. Any other answer ranks just below them."""
    favourites = tuple(word for word, _ in likeliest[:FAVOURITES_KEPT])
    chances = tuple(chance for _, chance in likeliest[:FAVOURITES_KEPT])
    rank = favourites.index(answer) + 1 if answer in favourites else FAVOURITES_KEPT + 1
    return Forecast(rank, surprisal_bits, favourites, chances)


# This layout is stored in the database, so changing it needs a migration.
def words_to_json(forecasts: Sequence[Forecast]) -> list[Any]:
    return [
        [
            each.rank,
            round(each.surprisal_bits, 3),
            each.favourites,
            [round(chance, 4) for chance in each.chances],
        ]
        for each in forecasts
    ]


def words_from_json(stored: list[Any]) -> tuple[Forecast, ...]:
    return tuple(Forecast(rank, bits, tuple(words), tuple(chances)) for rank, bits, words, chances in stored)
