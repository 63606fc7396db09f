"""What a reading of single passages found, where rules cannot tell. verdicts.toml lists them."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from corpora.text.passages import CutPassage

Verdict = Literal["best", "good", "unclear", "unfit"]


def fingerprint(cut: CutPassage) -> str:
    """Names a passage without quoting it."""
    return hashlib.sha256(cut.printed.encode()).hexdigest()[:10]


def was_found(verdict: Verdict, cut: CutPassage) -> bool:
    return fingerprint(cut) in listed(verdict)


@cache
def listed(verdict: Verdict) -> frozenset[str]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return frozenset(lists[verdict].split())
