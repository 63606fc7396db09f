"""What a machine expected at each symbol of a text: enough to play every mode without the machine."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

FAVOURITES_KEPT = 5

# This layout is stored in the database, so changing it needs a migration.
_RECORD = np.dtype(
    [
        ("rank", "u1"),
        ("surprisal_bits", "<f4"),
        ("favourites", "u1", FAVOURITES_KEPT),
        ("chances", "<f2", FAVOURITES_KEPT),
    ]
)


@dataclass(frozen=True)
class Forecast:
    rank: int  # The guess on which the machine finds the answer, from 1.
    surprisal_bits: float
    favourites: tuple[str, ...]  # Its first guesses, in order.
    chances: tuple[float, ...]  # The probability it gave each favourite.


@dataclass(frozen=True)
class SymbolForecasts:
    records: NDArray[np.void]

    @classmethod
    def from_distributions(cls, distributions: NDArray[np.float64], text: str, alphabet: str) -> Self:
        """Summarise distributions [symbols, alphabet], whose row i was made before seeing text[i]."""
        answers = np.array([alphabet.index(symbol) for symbol in text], dtype=np.intp)[:, None]
        order = np.argsort(-distributions, axis=1, kind="stable")  # Stable: ties go in alphabet order.
        favourites = order[:, :FAVOURITES_KEPT]
        records = np.empty(len(text), _RECORD)
        records["rank"] = (order == answers).argmax(axis=1) + 1
        records["surprisal_bits"] = -np.log2(np.take_along_axis(distributions, answers, axis=1)[:, 0])
        records["favourites"] = favourites
        records["chances"] = np.take_along_axis(distributions, favourites, axis=1)
        return cls(records)

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(np.frombuffer(stored, _RECORD))

    def to_bytes(self) -> bytes:
        return self.records.tobytes()

    def unpack(self, alphabet: str) -> tuple[Forecast, ...]:
        columns = (self.records[name].tolist() for name in _RECORD.names or ())
        return tuple(
            Forecast(rank, bits, tuple(alphabet[index] for index in favourites), tuple(chances))
            for rank, bits, favourites, chances in zip(*columns, strict=True)
        )
