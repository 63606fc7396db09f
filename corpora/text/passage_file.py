"""Reads passages from JSON Lines: one object a line, with a "lead_in" and a "text"."""

import io
import json
from dataclasses import dataclass

from corpora.errors import UserError
from corpora.text.folding import fold
from corpora.text.languages import Language

_EXAMPLE = '{"lead_in": "Once upon a", "text": "time there was"}'


@dataclass(frozen=True)
class ListedPassage:
    lead_in: str
    text: str


def read_passages(content: str, language: Language) -> list[ListedPassage]:
    lines = io.StringIO(content, newline=None)
    passages = [
        _passage(line.strip(), number, language) for number, line in enumerate(lines, 1) if line.strip()
    ]
    if not passages:
        raise UserError(f"there are no passages. Write one a line, like {_EXAMPLE}")
    return passages


def _passage(line: str, number: int, language: Language) -> ListedPassage:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "Too large"
        raise UserError(
            f"line {number} is not JSON ({cause}). Write one passage a line, like {_EXAMPLE}"
        ) from None
    if not isinstance(fields, dict):
        raise UserError(f"line {number} is not an object. Write one passage a line, like {_EXAMPLE}")
    for name in ("lead_in", "text"):
        if not isinstance(fields.get(name), str):
            raise UserError(f'line {number} needs a string called "{name}", as in {_EXAMPLE}')
    text = fold(fields["text"], language)
    if not text.strip():
        raise UserError(f'line {number} has no letters in its "text"')
    return ListedPassage(fields["lead_in"], text if fields.get("exact") is True else text.strip())
