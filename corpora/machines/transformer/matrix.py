"""A matrix of weights, laid out for products with a few rows at a time, which is where the time goes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_TILE_COLUMNS = 64
_FEW_ROWS = 2
# With AVX-512, OpenBLAS makes up to this many multiplications straight from the weights. For more it
# first copies them into a layout of its own, which takes longer than a dozen rows' arithmetic.
_SMALL_PRODUCT = 1_000_000
_BAND_HEIGHTS = (320, 256)


class Matrix:
    """Kept as tiles of a few columns, each of which is read from memory in one run and fits the cache."""

    def __init__(self, weights: Floats) -> None:  # [in, out]
        inputs, self._outputs = weights.shape
        self._band = next((height for height in _BAND_HEIGHTS if inputs % height == 0), inputs)
        self._tiles = np.zeros((-(-self._outputs // _TILE_COLUMNS), inputs, _TILE_COLUMNS), np.float32)
        for tile, start in zip(self._tiles, range(0, self._outputs, _TILE_COLUMNS), strict=True):
            columns = weights[:, start : start + _TILE_COLUMNS]
            tile[:, : columns.shape[1]] = columns

    def __call__(self, x: Floats) -> Floats:  # [n, in] -> [n, out]
        rows, inputs = x.shape
        product = np.empty((rows, len(self._tiles), _TILE_COLUMNS), np.float32)
        by_tile = product.swapaxes(0, 1)
        if rows <= _FEW_ROWS:  # A row at a time, for which no BLAS copies the weights.
            np.matmul(x[:, None], self._tiles[:, None], out=by_tile[:, :, None])
        elif self._band <= _SMALL_PRODUCT / (rows * _TILE_COLUMNS) < inputs:  # Small only if cut in bands.
            bands = self._tiles.reshape(len(self._tiles), -1, self._band, _TILE_COLUMNS)
            np.sum(x.reshape(rows, -1, self._band).swapaxes(0, 1) @ bands, axis=1, out=by_tile)
        else:
            np.matmul(x, self._tiles, out=by_tile)
        return product.reshape(rows, -1)[:, : self._outputs]

    def columns(self, numbers: NDArray[np.intp]) -> Floats:  # -> [numbers, in]
        return self._tiles[numbers // _TILE_COLUMNS, :, numbers % _TILE_COLUMNS]
