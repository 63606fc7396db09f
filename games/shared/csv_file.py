import csv
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from typing import IO, Any


def write_csv(output: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte-order mark, Excel does not read UTF-8.
    text = TextIOWrapper(output, encoding="utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows(rows)
    text.detach()
