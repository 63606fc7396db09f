"""A passage as it is cut from a book, and how long its text must be."""

from dataclasses import dataclass

TEXT_SYMBOLS = 100
TEXT_WORDS = 12


@dataclass(frozen=True)
class CutPassage:
    lead_in: str
    text: str  # Folded, and cut at the first word's end that is long enough.
    printed_text: str  # Runs on to the end of the sentence.

    @property
    def printed(self) -> str:
        return f"{self.lead_in} {self.printed_text}"
