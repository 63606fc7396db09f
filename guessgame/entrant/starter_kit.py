"""The three files that a student starts with."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpora.errors import UserError

BUILT_IN_PASSAGES = 50

Kit = dict[str, Any]  # Shaped like the arena's `starter` reply.


def built_in_kit() -> Kit:
    """What the site's n-grams learn from, and passages held out of it on which no board depends."""
    from corpora.starter.selection import select_starter_texts
    from corpora.text.passages import TEXT_SYMBOLS

    selection = select_starter_texts()
    cuts = [passage.cut for passage in selection.passages if passage.pool == "open"][:BUILT_IN_PASSAGES]
    return {
        "language": "en",
        "training_text": "".join(f"{stretch}\n" for stretch in selection.training_stretches),
        "passages": [{"lead_in": cut.lead_in, "text": cut.text[:TEXT_SYMBOLS]} for cut in cuts],
    }


def write_kit(kit: Kit, folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was written. One that is already there is left alone."""
    # Exact, since a passage may end in a space, which the arena counts.
    lines = (json.dumps({**passage, "exact": True}, ensure_ascii=False) for passage in kit["passages"])
    contents = {
        "mine.py": Path(__file__).with_name("starter_predictor.py").read_text("utf-8"),
        "training.txt": kit["training_text"],
        "passages.jsonl": "".join(f"{line}\n" for line in lines),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            path = folder / name
            if is_missing := not path.exists():
                with path.open("x", encoding="utf-8") as file:
                    file.write(content)
            yield path, is_missing
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from None
