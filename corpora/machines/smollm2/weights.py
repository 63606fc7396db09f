"""Reads a safetensors file of bfloat16, a type that NumPy lacks and so the format's own library refuses."""

import json
from pathlib import Path

import numpy as np

from corpora.machines.transformer.matrix import Floats

_LENGTH_BYTES = 8


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._header = json.loads(file.read(int.from_bytes(file.read(_LENGTH_BYTES), "little")))
            self._data_start = file.tell()

    def __getitem__(self, name: str) -> Floats:
        entry = self._header[f"model.{name}.weight"]
        start, end = entry["data_offsets"]
        halves = np.fromfile(self._path, "<u2", (end - start) // 2, offset=self._data_start + start)
        # A bfloat16 is the upper half of a float32.
        whole: Floats = np.left_shift(halves, 16, dtype=np.uint32).view(np.float32)
        return whole.reshape(entry["shape"])
