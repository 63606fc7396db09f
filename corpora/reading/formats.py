"""Tells a file's kind by its content, and hands it to the reader for that kind."""

import re
from pathlib import PurePath

from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.reading.archive import Archive
from corpora.reading.document import Document
from corpora.reading.docx import read_word
from corpora.reading.epub import CONTAINER, read_epub
from corpora.reading.markup import read_html, read_markdown
from corpora.reading.pdf import read_pdf
from corpora.reading.plain import read_plain
from corpora.reading.refusal import marked
from corpora.reading.subtitles import read_subtitles
from corpora.text.decoding import decode

_UNREADABLE = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(?:hei|mif|avif)"
    rb"|(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg": translatable(
        "This is a picture, and the game cannot read words from pictures."
    ),
    rb"\xd0\xcf\x11\xe0": translatable(
        "This is an old Word file (.doc), or an Office file locked with a password."
    ),
    rb"\{\\rtf": translatable("This is a Rich Text file (.rtf)."),
    rb".{60}BOOKMOBI": translatable("This is a Kindle book."),
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": translatable("This is a compressed archive."),
}
_HTML = re.compile(
    r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype|html|head|body|meta|div|p|h\d)\b"
)
_MARKDOWN = re.compile(r"(?m)^#{1,6} \w|\]\(http|\A---\s+\w+: ")
_OPENING = 4096


def read_document(data: bytes, file_name: str) -> Document:
    if not data:
        return Document([])
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(Archive(data))
    if re.search(rb"%PDF-\d", data[:1024]):
        return read_pdf(data)
    for signature, what_it_is in _UNREADABLE.items():
        if re.match(signature, data[:_OPENING], re.DOTALL):
            raise _unreadable(what_it_is)
    not_text = _unreadable(translatable("This file is damaged, or is not a kind of text."))
    text = decode(data, otherwise=not_text)
    suffix = PurePath(file_name).suffix.lower()
    if _HTML.match(text[:_OPENING]) or (suffix in (".html", ".htm", ".xhtml") and "</" in text):
        return read_html(text)
    if subtitles := read_subtitles(text):
        return subtitles
    if suffix in (".md", ".markdown") or _MARKDOWN.search(text[:_OPENING]):
        return read_markdown(text)
    return read_plain(text)


def _read_archive(archive: Archive) -> Document:
    if CONTAINER in archive.names:
        return read_epub(archive)
    if any(name.startswith("word/") for name in archive.names):
        return read_word(archive)
    if "content.xml" in archive.names:
        raise _unreadable(translatable("This is an OpenDocument file."))
    raise _unreadable(translatable("This is an archive, but not EPUB or Word."))


def _unreadable(what_it_is: str) -> Refusal:
    # Translators: A whole sentence comes first, such as "This is a Kindle book."
    return Refusal(
        "{what_it_is} Use plain text, Markdown, HTML, EPUB, Word (.docx), subtitles "
        "or a PDF with text in it.",
        what_it_is=marked(what_it_is),
    )
