"""Reads the body of a Word document. Headers, footers, footnotes and comments are never looked at."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile
from zipfile import ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P

from guessgame.core.importing.archive import Archive
from guessgame.core.importing.document import Block, Document, Reason
from guessgame.core.importing.plain import read_plain
from guessgame.core.importing.refusal import check_tag_count, damaged

_STYLE_REASONS = {
    r"heading|title": Reason.HEADING,
    r"toc|index|header|footer": Reason.LICENCE,
    r"note|source|bibliog|citation": Reason.NOTE,
    r"list|bullet|caption|verse|poe[mt]|code": Reason.LAYOUT,
}
_SPELLINGS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TEXT, _RUN, _PARAGRAPH = qn("w:t"), qn("w:r"), qn("w:p")
_BOXES = (qn("w:tc"), qn("w:txbxContent"))
_HIDDEN = f"{qn('w:rPr')}/{qn('w:vanish')}"
_BOLD = f"{qn('w:rPr')}/{qn('w:b')}"
_LONGEST_HEADING = 100
_NUMBERED = f"{qn('w:pPr')}/{qn('w:numPr')}"


def read_word(archive: Archive) -> Document:
    try:
        document = docx.Document(_text_parts(archive))
        reasons = {style.style_id: _style_reason(style.name or "") for style in document.styles}
        paragraphs = list(document.element.body.iter(_PARAGRAPH))
        properties = document.core_properties
    except (OpcError, KeyError, ValueError, SyntaxError, AttributeError):  # lxml's errors are SyntaxErrors.
        raise damaged("Word file") from None
    blocks: list[Block] = []
    for paragraph in paragraphs:
        heading, text = _heading_and_text(paragraph)
        blocks.append(Block(heading, Reason.HEADING))
        is_set_apart = paragraph.find(_NUMBERED) is not None or any(
            True for _ in paragraph.iterancestors(*_BOXES)
        )
        reason = reasons.get(paragraph.style) or (Reason.LAYOUT if is_set_apart else None)
        blocks += read_plain(text).blocks if "\n" in text and not reason else [Block(text, reason)]
    return Document(blocks, properties.title or "", properties.author or "")


def _text_parts(archive: Archive) -> BytesIO:
    """A copy with the pictures emptied, so that python-docx unpacks nothing that we have not measured."""
    copy = BytesIO()
    tags = 0
    with ZipFile(copy, "w") as package:
        for name in archive.names:
            part = archive.read(name) if name.endswith((".xml", ".rels")) else b""
            check_tag_count(tags := tags + part.count(b"<") - part.count(b"</"))
            package.writestr(name, part)
    return copy


def _style_reason(name: str) -> Reason | None:
    return next((reason for words, reason in _STYLE_REASONS.items() if re.search(words, name.lower())), None)


def _heading_and_text(paragraph: CT_P) -> tuple[str, str]:
    """Many headings have no style: they are a short paragraph, or its first sentence, in bold."""
    runs = list(_runs(paragraph))
    text = "".join(words for words, _ in runs)
    bold = "".join(words for words, _ in takewhile(lambda run: run[1] or not run[0].strip(), runs))
    rest = text[len(bold) :]
    is_heading = len(bold) <= _LONGEST_HEADING and (not rest or "." in (bold.rstrip()[-1:], rest[:1]))
    return (bold, rest.lstrip(". ")) if is_heading else ("", text)


def _runs(paragraph: CT_P) -> Iterator[tuple[str, bool]]:
    """Each run's text and whether it is bold. python-docx's own text would lose tracked insertions."""
    for run in paragraph.iter(_RUN):
        if run.find(_HIDDEN) is None and next(run.iterancestors(_PARAGRAPH)) is paragraph:
            parts = ((part.text or "") if part.tag == _TEXT else _SPELLINGS.get(part.tag, "") for part in run)
            bold = run.find(_BOLD)
            yield "".join(parts), bold is not None and bold.get(qn("w:val")) not in ("0", "false")
