"""Reads a PDF's text layer, without the running heads and page numbers that interrupt its sentences."""

import re
import sys
from collections import Counter
from contextlib import closing
from itertools import islice

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDFText_GetUnicode, FPDFText_IsHyphen

from corpora.errors import Refusal
from corpora.reading.document import Block, Document, Reason
from corpora.reading.line_numbers import without_line_numbers
from corpora.reading.lines import ends_with_a_stop, reflow
from corpora.reading.plays import split_at_speakers
from corpora.reading.refusal import MAX_PDF_PAGES, check_has_text, check_text_size, damaged
from corpora.reading.typography import BROKEN_WORD, LOST

_NOT_A_CHARACTER = re.compile(rf"[\x00-\x08\x0b\x0c\x0e-\x1f\x85\ud800-\udfff{BROKEN_WORD}]")
_MARGIN_LINES = 2
_REPEATS = 3
_PAGE_NUMBER = re.compile(r"\W*(?:\w+\.? )?(?:\d{1,4}|[ivxlc]{1,6})(?: ?(?:/|\w{2,3}) ?\d+)?[ \])–—-]*")
_NUMBERED_HEAD = re.compile(r"\d{1,4} +\w.*|.* \d{1,4}")
_FOOTNOTE = re.compile(r"(?:\d{1,3}|[*†‡¹²³]) ?[A-ZА-Я](?![A-Z])")
_FOOTNOTE_LINES = 8


def read_pdf(data: bytes) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            metadata = pdf.get_metadata_dict()
            pages = _pages(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Refusal("This PDF is locked with a password. Use an unlocked copy.") from None
        raise damaged("PDF") from None
    check_has_text("PDF", sum(len(line) for page in pages for line in page), len(pages))
    body, margins = _without_margins(_unnumbered(pages))
    blocks = [Block(line, Reason.HEADING) for line in margins]
    blocks += [block for run in split_at_speakers([body] if body else []) for block in reflow(run)]
    return Document(blocks, metadata.get("Title", ""), metadata.get("Author", ""))


def _pages(pdf: pypdfium2.PdfDocument) -> list[list[str]]:
    if len(pdf) > MAX_PDF_PAGES:
        raise Refusal("This PDF has more than {most} pages. Import a part of it.", most=MAX_PDF_PAGES)
    pages = []
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as layer:
            text = _text(layer)
        check_text_size(characters := characters + len(text))
        pages.append([line.strip() for line in text.splitlines() if line.strip()])
    return pages


def _text(layer: pypdfium2.PdfTextPage) -> str:
    """With a mark for each glyph, often "fi", that the file does not spell."""
    text, count = layer.get_text_range(), layer.count_chars()
    if len(text) != count:  # PDFium has left some out, as control codes.
        text = "".join(chr(min(FPDFText_GetUnicode(layer, index), sys.maxunicode)) for index in range(count))
    # It marks a line's last hyphen in the same way, and joins the lines, which would hide a page number.
    return _NOT_A_CHARACTER.sub(lambda at: "-\n" if FPDFText_IsHyphen(layer, at.start()) == 1 else LOST, text)


def _unnumbered(pages: list[list[str]]) -> list[list[str]]:
    """A count of lines may run on from page to page."""
    lines = iter(without_line_numbers([line for page in pages for line in page]))
    return [[line.strip() for line in islice(lines, len(page)) if line] for page in pages]


def _without_margins(pages: list[list[str]]) -> tuple[list[str], list[str]]:
    """The lines of the body, and those of heads, feet and footnotes."""
    seen = Counter(
        shape for page in pages for shape in set(map(_shape, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]))
    )
    repeats = min(_REPEATS, max(len(pages), 2))
    body: list[str] = []
    margins: list[str] = []
    for page in pages:
        for edge in (0, -1):
            for depth in range(_MARGIN_LINES):
                if page and (
                    _PAGE_NUMBER.fullmatch(page[edge])
                    or (seen[_shape(page[edge])] >= repeats and not page[edge].endswith(("”", "’", '"', "»")))
                    or (depth == 0 and _is_numbered_head(page[edge]))
                ):
                    margins.append(page.pop(edge))
        foot = range(max(len(page) - _FOOTNOTE_LINES, 1), len(page))
        notes = next((index for index in foot if _FOOTNOTE.match(page[index])), len(page))
        body += page[:notes]
        margins += page[notes:]
    return body, margins


def _is_numbered_head(line: str) -> bool:
    return bool(_NUMBERED_HEAD.fullmatch(line)) and (
        line.isupper() or (len(line) < 50 and not ends_with_a_stop(line))
    )


def _shape(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()
