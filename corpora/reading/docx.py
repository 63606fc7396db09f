"""Reads the body of a Word document. Headers, footers, footnotes and comments are never looked at."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import parse_xml
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from corpora.reading.archive import Archive
from corpora.reading.document import Block, Document, Reason, role_words
from corpora.reading.plain import read_plain
from corpora.reading.plays import is_cast
from corpora.reading.refusal import check_has_text, damaged
from corpora.reading.typography import LOST, emphasised, raised

_KIND = "Word"
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_STYLE_REASONS = {
    r"\b(?:sub)?(?:heading|title)": Reason.HEADING,
    r"\b(?:toc|index|header|footer)": Reason.LICENCE,
    r"\b(?:(?:foot|end)?note|source|bibliog|citation)": Reason.NOTE,
    r"\b(?:list|bullet|caption|verse|poe[mt]|code)": Reason.LAYOUT,
    r"\b(?:stage ?direction|parenthetical)": Reason.DIRECTION,
}
_SPELLINGS = {
    **dict.fromkeys((qn("w:tab"), qn("w:ptab")), "\t"),
    **dict.fromkeys((qn("w:br"), qn("w:cr")), "\n"),
    **dict.fromkeys((qn("w:sym"), qn("w:object")), LOST),
    qn("w:noBreakHyphen"): "-",
}
_TEXT, _RUN, _PARAGRAPH, _CELL, _VALUE = qn("w:t"), qn("w:r"), qn("w:p"), qn("w:tc"), qn("w:val")
_RUN_PROPERTIES, _PARAGRAPH_PROPERTIES = qn("w:rPr"), qn("w:pPr")
_BOXES = (_CELL, qn("w:txbxContent"))
_TRACKED_AWAY = (qn("w:del"), qn("w:moveFrom"))
_UNREAD = (*_TRACKED_AWAY, qn("w:rt"), "{*}Fallback")
_UNSEEN = (qn("w:vanish"), qn("w:strike"), qn("w:dstrike"))
_BOLD, _RUN_STYLE, _ALIGNMENT = qn("w:b"), qn("w:rStyle"), qn("w:vertAlign")
_STYLE = f"{_PARAGRAPH_PROPERTIES}/{qn('w:pStyle')}"
_NUMBERING = f"{_PARAGRAPH_PROPERTIES}/{qn('w:numPr')}"
_MARK_PROPERTIES = f"{_PARAGRAPH_PROPERTIES}/{_RUN_PROPERTIES}/*"
_LONGEST_HEADING = 100


class _Run(NamedTuple):
    text: str
    is_bold: bool


class _Styles(NamedTuple):
    reasons: dict[str, Reason | None]
    unseen: set[str]


def read_word(archive: Archive) -> Document:
    path = _related(archive, "", "officeDocument")
    if path is None:
        raise damaged(_KIND)
    document = _xml(archive, path)
    blocks = list(_blocks(document, _styles(archive, _related(archive, path, "styles"))))
    if any(name.startswith("word/media/") for name in archive.names):
        check_has_text(_KIND, sum(len(block.text) for block in blocks), pages=1)
    if (about := _related(archive, "", "core-properties")) is None:
        return Document(blocks)
    properties = _xml(archive, about)
    return Document(blocks, properties.findtext("{*}title", ""), properties.findtext("{*}creator", ""))


def _related(archive: Archive, source: str, kind: str) -> str | None:
    """Only the parts that we read are looked for, so that a broken link to any other does no harm."""
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    for link in _xml(archive, listing).iterfind("{*}Relationship") if listing in archive.names else ():
        path = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        if link.get("Type", "").endswith(f"/{kind}") and path in archive.names:
            return str(path)
    return None


def _xml(archive: Archive, path: str) -> Element:
    data = archive.read_xml(path)
    try:
        return parse_xml(data.replace(_STRICT_NAMESPACE, nsmap["w"].encode()))
    except SyntaxError:  # As lxml's errors are.
        raise damaged(_KIND) from None


def _styles(archive: Archive, path: str | None) -> _Styles:
    styles = _Styles({}, set())
    for style in _xml(archive, path).iterfind(qn("w:style")) if path else ():
        key, name = style.get(qn("w:styleId")), " ".join(role_words(_value(style.find(qn("w:name")))))
        styles.reasons[key] = next(
            (why for words, why in _STYLE_REASONS.items() if re.search(words, name)), None
        )
        if any(_is_on(style.find(f"{_RUN_PROPERTIES}/{tag}")) for tag in _UNSEEN):
            styles.unseen.add(key)
    return styles


def _blocks(document: Element, styles: _Styles) -> Iterator[Block]:
    cells_of_plays = dict(_cells_of_plays(document))
    runs: list[_Run] = []
    for paragraph in document.iter(_PARAGRAPH):
        runs += _runs(paragraph, styles)
        if any(mark.tag in _TRACKED_AWAY for mark in paragraph.iterfind(_MARK_PROPERTIES)):
            continue  # Its end has been deleted, so it runs on into the next.
        heading, text = _heading_and_text(runs)
        runs = []
        box = next(paragraph.iterancestors(*_BOXES), None)
        reason = _reason(paragraph, styles) if box is None else cells_of_plays.get(box, Reason.LAYOUT)
        yield Block(heading, reason if reason is Reason.SPEAKER else Reason.HEADING)
        yield from read_plain(text).blocks if "\n" in text and not reason else [Block(text, reason)]


def _cells_of_plays(document: Element) -> Iterator[tuple[Element, Reason | None]]:
    for table in document.iter(qn("w:tbl")):
        rows = [cells for row in table.iterfind(qn("w:tr")) if len(cells := row.findall(_CELL)) == 2]
        if is_cast(["".join(text.text or "" for text in name.iter(_TEXT)) for name, _ in rows]):
            for name, speech in rows:
                yield from ((name, Reason.SPEAKER), (speech, None))


def _reason(paragraph: Element, styles: _Styles) -> Reason | None:
    style = _value(paragraph.find(_STYLE))
    reason, numbering = styles.reasons.get(style), paragraph.find(_NUMBERING)
    if numbering is None:
        return reason
    if _value(numbering.find(qn("w:numId"))) == "0":  # Which takes a paragraph out of its list.
        return None if reason is Reason.LAYOUT else reason
    return reason or Reason.LAYOUT


def _heading_and_text(runs: list[_Run]) -> tuple[str, str]:
    """Many headings have no style: they are a short paragraph, or its first sentence, in bold."""
    text = "".join(run.text for run in runs)
    bold = "".join(run.text for run in takewhile(lambda run: run.is_bold or not run.text.strip(), runs))
    rest = text[len(bold) :]
    is_heading = len(bold) <= _LONGEST_HEADING and (not rest or "." in (bold.rstrip()[-1:], rest[:1]))
    return (bold, rest.lstrip(". ")) if is_heading else ("", emphasised(bold, rest) + rest)


def _runs(paragraph: Element, styles: _Styles) -> Iterator[_Run]:
    """As they read with every tracked change accepted."""
    for run in paragraph.iter(_RUN, "{*}oMath"):
        if next(run.iterancestors(_PARAGRAPH, *_UNREAD)) is not paragraph:
            continue
        parts = ((part.text or "") if part.tag == _TEXT else _SPELLINGS.get(part.tag, "") for part in run)
        text = "".join(parts) if run.tag == _RUN else LOST
        properties = {each.tag: each for group in run.iterchildren(_RUN_PROPERTIES) for each in group}
        if not _is_unseen(properties, styles):
            is_raised = _value(properties.get(_ALIGNMENT)) == "superscript"
            yield _Run(raised(text) if is_raised else text, _is_on(properties.get(_BOLD)))


def _is_unseen(properties: dict[str, Element], styles: _Styles) -> bool:
    switches = [properties[tag] for tag in _UNSEEN if tag in properties]
    return any(map(_is_on, switches)) if switches else _value(properties.get(_RUN_STYLE)) in styles.unseen


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _value(element: Element | None) -> str:
    return "" if element is None else str(element.get(_VALUE, ""))
