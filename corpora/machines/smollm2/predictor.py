"""SmolLM2, put together from its files."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Self

from corpora.machines.smollm2.files import FILES, VOCABULARY
from corpora.machines.smollm2.network import SmolLm2Network
from corpora.machines.transformer.predictor import TransformerPredictor
from corpora.machines.transformer.tokenizer import Tokenizer

_SPECIAL_TOKENS = 17  # They come first.
# The file writes a visible byte as its Latin-1 character, and the others in order from U+0100.
_INVISIBLE_BYTES = [byte for byte in range(256) if byte == ord(" ") or not chr(byte).isprintable()]
_TO_LATIN_1 = dict(enumerate(_INVISIBLE_BYTES, start=0x100))


def load_tokenizer(folder: Path) -> Tokenizer:
    tokens: dict[str, int] = json.loads(FILES.checked_path(folder, VOCABULARY).read_bytes())
    special = {text: token for text, token in tokens.items() if token < _SPECIAL_TOKENS}
    ranks = {
        text.translate(_TO_LATIN_1).encode("latin-1"): token
        for text, token in tokens.items()
        if text not in special
    }
    return Tokenizer(ranks, special)


class SmolLm2Predictor(TransformerPredictor):
    @classmethod
    def load(cls, folder: Path, between_passes: Callable[[], None] = lambda: None) -> Self:
        return cls(SmolLm2Network(folder), load_tokenizer(folder), between_passes)
