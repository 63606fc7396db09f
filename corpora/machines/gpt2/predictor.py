"""GPT-2, put together from its files."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Self

from tiktoken.load import data_gym_to_mergeable_bpe_ranks

from corpora.machines.gpt2.files import FILES, MERGES, VOCABULARY
from corpora.machines.gpt2.network import Gpt2Network
from corpora.machines.transformer.predictor import TransformerPredictor
from corpora.machines.transformer.tokenizer import Tokenizer

END_OF_TEXT = 50256


def load_tokenizer(folder: Path) -> Tokenizer:
    os.environ["TIKTOKEN_CACHE_DIR"] = ""  # Or it keeps copies in the temporary folder.
    merges, vocabulary = FILES.checked_path(folder, MERGES), FILES.checked_path(folder, VOCABULARY)
    ranks = data_gym_to_mergeable_bpe_ranks(str(merges), str(vocabulary))
    return Tokenizer(ranks, {"<|endoftext|>": END_OF_TEXT})


class Gpt2Predictor(TransformerPredictor):
    @classmethod
    def load(cls, folder: Path, between_passes: Callable[[], None] = lambda: None) -> Self:
        return cls(Gpt2Network(folder), load_tokenizer(folder), between_passes)
