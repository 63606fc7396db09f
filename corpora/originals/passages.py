"""The passages that a model wrote for the game: a file a language, and a line a passage.

A line is `kind | title | opening | text to guess`.
"""

from dataclasses import dataclass
from pathlib import Path

from corpora.reading.single import passage_by_hand
from corpora.text.languages import Language
from corpora.text.passages import CutPassage


@dataclass(frozen=True)
class Original:
    kind: str
    title: str
    cut: CutPassage


def read_originals(language: Language) -> list[Original]:
    lines = Path(__file__).with_name(f"{language.code}.txt").read_text("utf-8").splitlines()
    return [
        Original(kind, title, passage_by_hand(lead_in, text, language))
        for kind, title, lead_in, text in (line.split(" | ") for line in lines)
    ]
