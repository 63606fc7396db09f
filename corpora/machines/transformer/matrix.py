"""A matrix of weights, laid out for products with a few rows at a time, which is where the time goes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_TILE_COLUMNS = 64
_FEW_ROWS = 2


class Matrix:
    """Kept as tiles of a few columns, each of which is read from memory in one run and fits the cache."""

    def __init__(self, weights: Floats) -> None:  # [in, out]
        inputs, self._outputs = weights.shape
        self._tiles = np.zeros((-(-self._outputs // _TILE_COLUMNS), inputs, _TILE_COLUMNS), np.float32)
        for tile, start in zip(self._tiles, range(0, self._outputs, _TILE_COLUMNS), strict=True):
            columns = weights[:, start : start + _TILE_COLUMNS]
            tile[:, : columns.shape[1]] = columns

    def __call__(self, x: Floats) -> Floats:  # [n, in] -> [n, out]
        product = np.empty((len(x), len(self._tiles), _TILE_COLUMNS), np.float32)
        if len(x) <= _FEW_ROWS:  # BLAS repacks the weights for two rows or more, which these do not repay.
            np.matmul(x[:, None], self._tiles[:, None], out=product.swapaxes(0, 1)[:, :, None])
        else:
            np.matmul(x, self._tiles, out=product.swapaxes(0, 1))
        return product.reshape(len(x), -1)[:, : self._outputs]

    def columns(self, numbers: NDArray[np.intp]) -> Floats:  # -> [numbers, in]
        return self._tiles[numbers // _TILE_COLUMNS, :, numbers % _TILE_COLUMNS]
