"""Takes an archive's files apart into stories, articles and chapters, each with its credit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import PurePosixPath

from corpora.credits import PUBLIC_DOMAIN
from corpora.library.selections import Selection
from corpora.reading.document import Block, Reason
from corpora.reading.formats import read_document
from corpora.reading.markup import read_html, read_markdown
from corpora.reading.typography import tidy

_CREDIT = re.compile(r"^\* ([\w ]+): *(.*?)\s*$", re.MULTILINE)
_PAGE_BREAK = re.compile(r"^##\s*$", re.MULTILINE)
_STORY_TITLE = re.compile(r"# (.+)")


@dataclass(frozen=True)
class Piece:
    key: str  # How a selection's lists name it.
    title: str
    author: str
    licence: str
    blocks: list[Block]
    opens_a_text: bool = True  # A chapter does not.


def _storybook(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    """A title, pages, and a last page of credits. One with another licence or no author is not used."""
    *pages, last_page = _PAGE_BREAK.split(data.decode("utf-8-sig"))
    credits = dict(_CREDIT.findall(last_page))
    licence = {"[CC-BY]": selection.licence, "[Public Domain]": PUBLIC_DOMAIN}.get(credits.get("License", ""))
    title = _STORY_TITLE.match(pages[0]) if pages else None
    if not (title and licence and credits.get("Text")):
        return
    helpers = {
        "adapted": credits.get("Adaptation"),
        "translated": credits.get("Translation") or credits.get("Translated By"),
    }
    others = (f"{work} by {name}" for work, name in helpers.items() if name and name != credits["Text"])
    author = "; ".join([credits["Text"], *others])
    blocks = read_markdown("\n\n".join(pages[1:])).blocks
    yield Piece(path.stem.partition("_")[0], tidy(title[1]), tidy(author), licence, blocks)


def _news(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    """A paragraph to a line."""
    key = path.stem.removesuffix("-ele").strip()
    if key in selection.articles:
        blocks = [Block(line) for line in data.decode("utf-8-sig").splitlines()]
        yield Piece(key, selection.articles[key], selection.author, selection.licence, blocks)


def _encyclopedia(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    """A sentence to a line, a blank line between paragraphs, and "==" before a heading."""
    if path.stem in selection.articles:
        paragraphs = data.decode("utf-8").split("\n\n")
        blocks = [Block(each, Reason.HEADING if each.startswith("==") else None) for each in paragraphs]
        yield Piece(path.stem, selection.articles[path.stem], selection.author, selection.licence, blocks)


def _chapter(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    """Standard Ebooks mark the body of each file as front, body or back matter."""
    if b'<body epub:type="bodymatter' in data:
        document = read_html(data.decode("utf-8"))
        title = selection.title or document.title
        yield Piece(path.stem, title, selection.author, selection.licence, document.blocks, False)


def _fables(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    """One chapter, with a heading over each fable."""
    for chapter in _chapter(path, data, selection):
        starts = [at for at, block in enumerate(chapter.blocks) if block.left_out is Reason.HEADING]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            title = tidy(chapter.blocks[start].text)
            yield Piece(title, title, chapter.author, chapter.licence, chapter.blocks[start + 1 : end])


def _book(path: PurePosixPath, data: bytes, selection: Selection) -> Iterator[Piece]:
    blocks = read_document(data, path.name).blocks
    body = list(dropwhile(lambda block: not block.text.strip().startswith(selection.first_heading), blocks))
    yield Piece(path.stem, selection.title, selection.author, selection.licence, body, False)


LAYOUTS = {
    "storybooks": _storybook,
    "news": _news,
    "encyclopedia": _encyclopedia,
    "chapters": _chapter,
    "fables": _fables,
    "book": _book,
}
