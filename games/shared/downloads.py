"""Files to save, whole or as they are written."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO
from types import SimpleNamespace
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

CSV_LINE_END = "\r\n"
# A spreadsheet would run these as formulas. The apostrophe is among them so that the guard can be undone.
_GUARDED_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'")
_BLOCK_BYTES = 1024 * 1024
_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "zip": "application/zip",
}


def download(content: bytes, title: str, extension: str) -> HttpResponse:
    return HttpResponse(content, headers=_headers(title, extension))


def streamed(pieces: Iterator[bytes], title: str, extension: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, headers=_headers(title, extension))


def _headers(title: str, extension: str) -> dict[str, str | None]:
    filename = f"{slugify(title, allow_unicode=True) or 'report'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return {"Content-Type": _TYPES[extension], "Content-Disposition": disposition}


def as_text(typed: str) -> str:
    return f"'{typed}" if typed.startswith(_GUARDED_STARTS) else typed


def csv_cells(*cells: Any) -> str:
    """Part of a line. Millions of lines are quickly joined from a few thousand parts."""
    output = StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return output.getvalue().removesuffix(CSV_LINE_END)


def csv_file(columns: Sequence[str], runs_of_lines: Iterable[str]) -> Iterator[bytes]:
    # Without the byte-order mark, Excel does not read UTF-8.
    yield BOM_UTF8 + (csv_cells(*columns) + CSV_LINE_END).encode()
    yield from map(str.encode, runs_of_lines)


def zipped(files: Mapping[str, Iterable[bytes]]) -> Iterator[bytes]:
    written = BytesIO()
    # With no `seek`, ZipFile writes forwards only.
    output = cast(IO[bytes], SimpleNamespace(write=written.write, flush=written.flush))
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files.items():
            # Compressing frees the interpreter, so the next block is made meanwhile.
            with archive.open(name, "w") as file, ThreadPoolExecutor(1) as compressor:
                blocks = _blocks(pieces)
                block = next(blocks, None)
                while block is not None:
                    writing, block = compressor.submit(file.write, block), next(blocks, None)
                    writing.result()
                    yield written.getvalue()
                    written.truncate(written.seek(0))
    yield written.getvalue()


def _blocks(pieces: Iterable[bytes]) -> Iterator[bytearray]:
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= _BLOCK_BYTES:
            yield block
            block = bytearray()
    yield block
