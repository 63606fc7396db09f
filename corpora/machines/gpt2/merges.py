"""Byte-pair encoding, one merge at a time."""

from collections.abc import Mapping
from itertools import pairwise

import regex
from tiktoken_ext.openai_public import r50k_pat_str

Stages = list[list[int]]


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
