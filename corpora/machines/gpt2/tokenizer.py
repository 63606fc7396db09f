"""GPT-2's byte-pair encoding, built from the model's own files so that nothing else is downloaded."""

import os
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Self

import regex
from tiktoken import Encoding
from tiktoken.load import data_gym_to_mergeable_bpe_ranks
from tiktoken_ext.openai_public import r50k_pat_str

from corpora.machines.gpt2.files import FILES, MERGES, VOCABULARY

END_OF_TEXT = 50256
Stages = list[list[int]]


class Tokenizer:
    def __init__(self, merge_ranks: dict[bytes, int]) -> None:
        # A token's number is its rank: the 256 single bytes, then each merge in the order it was learnt.
        self.merge_ranks = merge_ranks
        self._encoding = Encoding(
            "gpt2",
            pat_str=r50k_pat_str,
            mergeable_ranks=merge_ranks,
            special_tokens={"<|endoftext|>": END_OF_TEXT},
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        os.environ["TIKTOKEN_CACHE_DIR"] = ""  # Or it keeps copies in the temporary folder.
        merges, vocabulary = FILES.checked_path(folder, MERGES), FILES.checked_path(folder, VOCABULARY)
        return cls(data_gym_to_mergeable_bpe_ranks(str(merges), str(vocabulary)))

    def encode(self, text: str) -> list[int]:
        """With no start token. A typed "<|endoftext|>" is ordinary text."""
        return self._encoding.encode_ordinary(text)

    def token_bytes(self, token: int) -> bytes:
        return self._encoding.decode_single_token_bytes(token)


def stages_of_each_word(text: str, merge_ranks: Mapping[bytes, int]) -> list[Stages]:
    """For each word or run of punctuation: its bytes, then its tokens after every merge."""
    return [_stages(word.encode(), merge_ranks) for word in regex.findall(r50k_pat_str, text)]


def _stages(word: bytes, merge_ranks: Mapping[bytes, int]) -> Stages:
    parts = [bytes([byte]) for byte in word]
    stages = []
    while True:
        stages.append([merge_ranks[part] for part in parts])
        joined = enumerate(left + right for left, right in pairwise(parts))
        known = [(merge_ranks[pair], place, pair) for place, pair in joined if pair in merge_ranks]
        if not known:
            return stages
        _, place, pair = min(known)  # The merge that was learnt first.
        parts[place : place + 2] = [pair]
