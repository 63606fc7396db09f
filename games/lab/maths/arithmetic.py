"""An exact arithmetic coder.

The line from 0 to 1 is shared among the symbols, each as wide as its chance. The piece of the symbol that
came is kept, and shared out again for the next. The code is a binary fraction that points into the last
piece. Python's integers never overflow, so nothing here is rounded.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

# A positive whole number for each symbol, in proportion to its chance.
Shares = Sequence[int]


class Encoder:
    def __init__(self) -> None:
        # The piece runs from start / scale up to (start + width) / scale.
        self._start, self._width, self._scale = 0, 1, 1

    def write(self, symbol: int, shares: Shares) -> None:
        whole = sum(shares)
        self._start = self._start * whole + self._width * sum(shares[:symbol])
        self._width *= shares[symbol]
        self._scale *= whole

    def bits(self) -> str:
        """The fewest binary digits that point into the piece, whatever digits follow them.

        A piece of width w needs at least log2(1 / w) of them, and fewer than two more.
        """
        count = (self._scale // self._width).bit_length() - 1
        while True:
            rounded_up = -(-(self._start << count) // self._scale)
            if (rounded_up + 1) * self._scale <= (self._start + self._width) << count:
                return f"{rounded_up:0{count}b}" if count else ""
            count += 1


class Decoder:
    """Any digits are the code of something, so it must be told when to stop."""

    def __init__(self, bits: str) -> None:
        # The fraction lies point / scale of the way along the piece.
        self._point, self._scale = int(bits or "0", 2), 1 << len(bits)

    def read(self, shares: Shares) -> int:
        starts = list(accumulate(shares, initial=0))
        self._point *= starts[-1]
        symbol = bisect_right(starts, self._point // self._scale) - 1
        self._point -= starts[symbol] * self._scale
        self._scale *= shares[symbol]
        return symbol
