"""Byte-pair encoding, built from a model's own files so that nothing else is downloaded."""

from collections.abc import Mapping
from itertools import pairwise

import regex
from tiktoken import Encoding
from tiktoken_ext.openai_public import r50k_pat_str

Stages = list[list[int]]


class Tokenizer:
    def __init__(self, merge_ranks: dict[bytes, int], special_tokens: dict[str, int]) -> None:
        # A token's number is its rank: the single bytes, then each merge in the order it was learnt.
        self.merge_ranks = merge_ranks
        self.start_token = special_tokens["<|endoftext|>"]
        self.size = len(merge_ranks) + len(special_tokens)
        self._unknown_bytes = {byte for byte in range(256) if bytes([byte]) not in merge_ranks}
        self._encoding = Encoding(
            "model", pat_str=r50k_pat_str, mergeable_ranks=merge_ranks, special_tokens=special_tokens
        )

    def encode(self, text: str) -> list[int]:
        """With no start token. A typed "<|endoftext|>" is ordinary text."""
        return self._encoding.encode_ordinary(self._readable(text))

    def merge_stages(self, text: str) -> list[Stages]:
        """For each word or run of punctuation: its bytes, then its tokens after every merge."""
        words = regex.findall(r50k_pat_str, self._readable(text))
        return [_stages(word.encode(), self.merge_ranks) for word in words]

    def token_bytes(self, token: int) -> bytes:
        return self._encoding.decode_single_token_bytes(token)

    def _readable(self, text: str) -> str:
        """A vocabulary may lack the bytes of some control and unassigned characters."""
        return "".join(each for each in text if self._unknown_bytes.isdisjoint(each.encode(errors="replace")))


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
