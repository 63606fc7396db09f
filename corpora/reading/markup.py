"""Reads HTML, and Markdown by way of it."""

import re
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement
from markdown_it import MarkdownIt

from corpora.reading.document import Block, Document, Reason, role_words
from corpora.reading.drop_capitals import DROPPED
from corpora.reading.lines import with_newlines
from corpora.reading.plain import labelled, read_plain
from corpora.reading.plays import is_cast
from corpora.reading.refusal import check_tag_count
from corpora.reading.typography import CAPITAL, OPENING_MARKS, emphasised, raised

_UNSEEN = frozenset({"head", "script", "style", "template", "noscript", "svg", "rt", "select"})
_STRUCK_OUT = frozenset({"del", "s", "strike"})
_TAG_REASONS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "hgroup", "header", "hr"), Reason.HEADING),
    **dict.fromkeys(("nav", "footer", "address", "button", "dialog"), Reason.LICENCE),
    **dict.fromkeys(("li", "dt", "figure", "figcaption", "caption", "th", "td"), Reason.LAYOUT),
    "aside": Reason.NOTE,
}
_BLOCK_TAGS = {*_TAG_REASONS, "p", "div", "section", "article", "main", "blockquote", "pre", "dd", "body"}
# What publishers call things in class, role and epub:type.
_LABEL_REASONS = {
    label: reason
    for reason, labels in {
        Reason.LICENCE: """frontmatter backmatter titlepage halftitlepage imprint colophon copyright toc index
            dedication acknowledgments boilerplate transnote tnote license licence navigation contentinfo
            sidebar cookie cookies byline""",
        Reason.NOTE: "footnote footnotes endnote endnotes rearnote rearnotes sidenote bibliography hatnote",
        Reason.LAYOUT: "poem poetry verse song stanza caption epigraph infobox",
        Reason.HEADING: "title subtitle heading bridgehead",
        Reason.DIRECTION: "direction stagedir stagedirection",
    }.items()
    for label in labels.split()
}
_NUMBERINGS = frozenset({"pagenum", "pageno", "pagebreak", "linenum", "lineno", "linenumber"})
_MARKS = _NUMBERINGS | {"noteref", "fnanchor", "reference", "editsection"}
_INITIAL = re.compile(rf"(?:(?i:drop ?cap\w*|initial|letter):? )?([{OPENING_MARKS}]?{CAPITAL})")
_LONGEST_HEADING = 200
_NOTE_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}|[*†‡]+)[\])]?\s*")
_LONGEST_ASIDE = 3000  # Old pages lay out a whole story in a table, and new ones call a wrapper anything.
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=\w+:)(.{0,4000}?)\n---\s*\n", re.DOTALL)
_LINE_BREAK = "\u2028"


def read_markdown(text: str) -> Document:
    text = with_newlines(text)
    body = re.sub(r"\[\^\w+\](?!:)", "", _FRONT_MATTER.sub("", text))
    document = read_html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body))
    header = text[:2000]
    return Document(document.blocks, labelled("Title", header) or document.title, labelled("Author", header))


def read_html(text: str) -> Document:
    check_tag_count(text.count("<") - text.count("</"))
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        soup = BeautifulSoup(re.sub(r"\A\s*<\?xml[^>]*>", "", text), "lxml", multi_valued_attributes=None)
    title = soup.find("title") or soup.find("h1")
    author = soup.head and soup.head.find("meta", attrs={"name": re.compile(r"(?i)^(?:author|dc.creator)$")})
    return Document(
        list(_blocks(soup)),
        title.get_text() if title else "",
        str(author.get("content", "")) if author else "",
    )


def _blocks(soup: BeautifulSoup) -> Iterator[Block]:
    """Walks with its own stack, since unclosed tags can nest deeper than Python recurses."""
    pieces: list[str] = []
    cells_of_plays = dict(_cells_of_plays(soup))
    stack: list[tuple[Tag, Iterator[PageElement], Reason | None, bool]] = [(soup, soup.children, None, True)]
    while stack:
        parent, children, reason, is_block = stack[-1]
        child = next(children, None)
        if child is None:
            stack.pop()
            if is_block:
                yield from _take(pieces, parent, reason)
        elif type(child) is NavigableString:  # Its subclasses are comments and the like.
            pieces.append(child)
        elif isinstance(child, Tag):
            labels = _labels(child)
            if child.name == "br":
                pieces.append(_LINE_BREAK)
            elif child.name in ("code", "math") or (child.name == "img" and _is_in_a_sentence(pieces)):
                pieces.append(f"`{child.get_text()}`")  # The marks keep its sentence from being played.
            elif _is_skipped(child, labels, pieces):
                continue
            elif (spelling := _spelling(child, labels, pieces)) is not None:
                pieces.append(spelling)
            else:
                starts_block = child.name in _BLOCK_TAGS
                if starts_block:
                    yield from _take(pieces, parent, reason)
                own = _reason(child, labels) if starts_block and not reason else None
                inner = reason or cells_of_plays.get(id(child), own)
                stack.append((child, child.children, inner, starts_block))


def _cells_of_plays(soup: BeautifulSoup) -> Iterator[tuple[int, Reason | None]]:
    """By their ids, since tags with the same content are equal."""
    for table in soup.find_all("table"):
        parts = [table, *table.find_all("tbody", recursive=False)]
        rows = [row for part in parts for row in part.find_all("tr", recursive=False)]
        pairs = [cells for row in rows if len(cells := row.find_all(("td", "th"), recursive=False)) == 2]
        names = [name for name, _ in pairs]
        if any("persona" in _labels(name) for name in names) or is_cast([name.get_text() for name in names]):
            for name, speech in pairs:
                yield from ((id(name), Reason.SPEAKER), (id(speech), None))


def _spelling(tag: Tag, labels: list[str], pieces: list[str]) -> str | None:
    """Plain characters for a tag whose look has a meaning."""
    if tag.name in _BLOCK_TAGS:
        return None
    if tag.name == "sup":
        return raised(tag.get_text())
    if labels and any(_LABEL_REASONS.get(label) is Reason.DIRECTION for label in labels):
        return f" [_{tag.get_text().strip(' []()')}_] "
    if tag.name not in ("img", "b", "strong") or any(map(str.isalpha, "".join(pieces[-3:]))):
        return None
    following = tag.next_sibling if isinstance(tag.next_sibling, NavigableString) else ""
    if tag.name != "img":
        return emphasised(tag.string, following) if tag.string else None
    initial = _INITIAL.fullmatch(str(tag.get("alt", "")).strip())
    # Some books print the letter as well, for readers that show no pictures.
    is_printed_too = (
        initial and tag.next_sibling and tag.next_sibling.get_text().lstrip().startswith(initial[1])
    )
    return f"{initial[1]}{DROPPED}" if initial and not is_printed_too else None


def _take(pieces: list[str], tag: Tag, reason: Reason | None) -> list[Block]:
    text = "".join(pieces)
    pieces.clear()
    if not text.strip():
        return [Block("⁂", Reason.HEADING)] if tag.name == "hr" else []
    if reason or (tag.name != "pre" and _LINE_BREAK not in text):
        return [Block(text, reason)]
    return read_plain(text if tag.name == "pre" else re.sub(r"[ \t\r\n]+", " ", text)).blocks


def _labels(tag: Tag) -> list[str]:
    if not tag.attrs:
        return []
    named = " ".join(str(tag.get(name, "")) for name in ("class", "role", "epub:type"))
    words = [word for name in named.split() for word in role_words(name)]
    return [*words, "".join(words)]  # Since "line-number" is also written "linenumber".


def _is_in_a_sentence(pieces: list[str]) -> bool:
    return bool(pieces) and pieces[-1].rstrip()[-1:].isalpha()


def _is_skipped(tag: Tag, labels: list[str], pieces: list[str]) -> bool:
    if tag.name in _UNSEEN or tag.name in _STRUCK_OUT or tag.has_attr("hidden"):
        return True
    if tag.has_attr("style") and re.search("display: ?none|line-through", str(tag["style"])):
        return True
    if tag.name in _BLOCK_TAGS:
        return False
    is_raised_or_linked = tag.name == "sup" or (tag.name == "a" and "#" in str(tag.get("href")))
    # After a word, a number could as well be a power or part of the sentence, which is then dropped.
    is_mark = is_raised_or_linked and not _is_in_a_sentence(pieces) and _NOTE_MARK.fullmatch(tag.get_text())
    return bool(is_mark) or not _MARKS.isdisjoint(labels)


def _reason(tag: Tag, labels: list[str]) -> Reason | None:
    if tag.name == "td" and len(tag.get_text()) > _LONGEST_ASIDE:
        return None
    for label in labels:
        if reason := _LABEL_REASONS.get(label):
            is_sure = tag.has_attr("epub:type") or tag.has_attr("role") or reason is Reason.NOTE
            longest = _LONGEST_HEADING if reason in (Reason.HEADING, Reason.DIRECTION) else _LONGEST_ASIDE
            if is_sure or tag.get("class") == label or len(tag.get_text()) < longest:
                return reason
    return _TAG_REASONS.get(tag.name)
