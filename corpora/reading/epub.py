"""Reads an EPUB's chapters in the order of its spine."""

import posixpath
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from corpora.errors import Refusal
from corpora.reading.archive import Archive
from corpora.reading.document import Block, Document, Reason
from corpora.reading.markup import read_html
from corpora.reading.refusal import check_has_text, check_text_size, damaged
from corpora.text.decoding import decode

CONTAINER = "META-INF/container.xml"

_ENCRYPTION = "META-INF/encryption.xml"
_PICTURE = re.compile(rb"<(?:svg|img)\b")
_MATTER_FILE = re.compile(
    r"(?i)(?<![a-z])(?:cover|title-?page|imprint|colophon|(?:un)?copyright|toc|nav|(?:end|foot)?notes"
    r"|acknowledge?ments|dedication|licen[cs]e)[\d_-]*\.\w+$"
)


def read_epub(archive: Archive) -> Document:
    rootfile = _xml(archive, CONTAINER).find(".//{*}rootfile")
    if rootfile is None:
        raise damaged("EPUB")
    package_path = rootfile.get("full-path", "")
    package = _xml(archive, package_path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    locked = _locked_paths(archive)
    blocks: list[Block] = []
    characters = pictured_pages = 0
    for entry in package.iterfind(".//{*}itemref"):
        item = items.pop(entry.get("idref"), None)
        if item is None or "html" not in item.get("media-type", ""):
            pictured_pages += item is not None and item.get("media-type", "").startswith("image/")
            continue
        href = unquote(item.get("href", ""))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(package_path), href))
        if path in locked:
            raise Refusal("This EPUB is locked against copying (DRM). Use an unlocked copy.")
        page = archive.read(path)
        pictured_pages += bool(_PICTURE.search(page))
        chapter = read_html(decode(page, otherwise=damaged("EPUB"))).blocks
        check_text_size(characters := characters + sum(len(block.text) for block in chapter))
        is_matter = entry.get("linear") == "no" or _MATTER_FILE.search(posixpath.basename(path))
        blocks += [Block(block.text, Reason.LICENCE) for block in chapter] if is_matter else chapter
    check_has_text("EPUB", characters, pictured_pages)
    return Document(blocks, package.findtext(".//{*}title", ""), package.findtext(".//{*}creator", ""))


def _locked_paths(archive: Archive) -> set[str]:
    """Unlocked books list their fonts here too, so the list alone proves nothing."""
    if _ENCRYPTION not in archive.names:
        return set()
    references = _xml(archive, _ENCRYPTION).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _xml(archive: Archive, path: str) -> Element:
    data = archive.read_xml(path)
    try:
        return fromstring(data)
    except (ParseError, ValueError, LookupError):
        raise damaged("EPUB") from None
