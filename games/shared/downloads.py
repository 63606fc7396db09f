import csv
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from typing import IO, Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "zip": "application/zip",
}


def download(content: bytes, title: str, extension: str) -> HttpResponse:
    filename = f"{slugify(title, allow_unicode=True) or 'report'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, _TYPES[extension], headers={"Content-Disposition": disposition})


def write_csv(output: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte-order mark, Excel does not read UTF-8.
    text = TextIOWrapper(output, encoding="utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows(rows)
    text.detach()
