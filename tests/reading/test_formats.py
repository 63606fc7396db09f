import textwrap
from io import BytesIO

import docx
import pytest

from corpora.errors import Refusal
from corpora.reading.book import read_book
from corpora.reading.refusal import MAX_FILE_BYTES, MAX_TAGS, MAX_UNPACKED_BYTES
from corpora.text.languages import ENGLISH
from tests.reading.writing import GERMAN_STORY, STORY, TEXT, epub, pdf, printed, zipped

FIRST, SECOND, THIRD = STORY
# Reads as clean prose, so that only its place in a file can keep it out.
ASIDE = FIRST.replace("sat on", "stood by")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_ending_gives_the_same_passages(encoding, line_end):
    wrapped = "\n\n".join(map(textwrap.fill, STORY))
    assert printed(wrapped.replace("\n", line_end).encode(encoding)) == STORY


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["Chapter One", *STORY]),
        "\n".join(["Chapter One", *(textwrap.fill(text, initial_indent="   ") for text in STORY)]),
        "\n\n".join(map(textwrap.fill, STORY)).replace("\n", "\n\n"),
        " ".join(STORY),
        TEXT.replace("harbour", "_har\xadbour_").replace("finest", "ﬁnest").replace("pears.", "pears.[12]"),
        f"{ASIDE}\n\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n{TEXT}\n\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK X ***\n\n{ASIDE}",
        f"{ASIDE}\n\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\nThe Wet Ferry.\n\n{TEXT}",
        f"Produced by a friend. {ASIDE}\n\n{TEXT}\n\nTranscriber's Notes\n\n{ASIDE}",
        f"The boat is slow, the sea is wide,\nAnd we must wait upon the tide.\n\n{TEXT}\n\n[1] {ASIDE}",
    ],
    ids=["unwrapped", "indented", "double-spaced", "one line", "marks", "new", "old", "credits", "verse"],
)
def test_plain_text_gives_only_the_story_however_it_is_laid_out(text):
    assert printed(text) == STORY


def test_html_is_known_by_its_content_and_read_without_its_furniture():
    noted = FIRST.replace("pears.", 'pears.<sup><a href="#n">1</a></sup><span class="pagenum">[7]</span>')
    page = f"""<!doctype html><title>The Ferry</title><nav><p>{ASIDE}</p></nav><script>{ASIDE}</script>
        <h1>It begins.</h1><p>{noted}<p>{SECOND.replace("é", "&eacute;").replace("old", "<i>o</i>ld")}
        <!-- {ASIDE} --><div class="footnote"><p>{ASIDE}</p></div><p>{THIRD}</p><table><td>{ASIDE}</table>"""
    assert printed(page, "saved.txt") == STORY


def test_markdown_loses_its_marks_and_suggests_a_title():
    linked = FIRST.replace("harbour", "[**harbour**](harbour.md)").replace("pears.", "pears.[^1]")
    text = (
        f"---\ntitle: The Ferry\n---\n{linked}\n\n```\n{ASIDE}\n```\n\n{SECOND}\n\n{THIRD}\n\n[^1]: {ASIDE}"
    )
    assert printed(text, "a.md") == STORY
    assert read_book(text.encode(), "a.md", ENGLISH).title == "The Ferry"


def test_an_epub_is_read_in_the_order_of_its_spine_without_front_matter():
    chapters = {
        "imprint.xhtml": f"<p>{ASIDE}</p>",
        "z.xhtml": f'<section epub:type="dedication"><p>{ASIDE}</p></section><p>{FIRST}</p>',
        "a.xhtml": f"<p>{SECOND}</p><p>{THIRD}</p>",
    }
    assert printed(epub(chapters), "book.zip") == STORY


def test_a_word_file_gives_its_body_paragraphs_only():
    document, data = docx.Document(), BytesIO()
    document.add_heading("It begins.")
    document.add_paragraph().add_run("The crossing. ").bold = True
    document.paragraphs[-1].add_run(FIRST)
    document.add_table(1, 1).cell(0, 0).text = ASIDE
    document.add_paragraph(ASIDE, "List Bullet")
    document.add_paragraph(SECOND).add_run(ASIDE).font.hidden = True
    document.add_paragraph(THIRD)
    document.save(data)
    assert printed(data.getvalue(), "book") == STORY


def test_a_pdf_reads_on_across_hyphens_running_heads_and_page_numbers():
    lines = textwrap.fill(" ".join(STORY), 60).replace("passenger ", "pas-\nsenger ").split("\n")
    pages = [
        ["The Ferry", *lines[start : start + 5], f"- {start + 1} -"] for start in range(0, len(lines), 5)
    ]
    assert printed(pdf(pages), "book.pdf") == STORY


def claiming_to_unpack_to(size, data):
    entry = data.rindex(b"PK\x01\x02")
    return data[: entry + 24] + size.to_bytes(4, "little") + data[entry + 28 :]


BOOK = {"a.xhtml": f"<p>{FIRST}</p>"}
PASSWORD = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
DRM = {"META-INF/encryption.xml": '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'}
REFUSALS = {
    "empty": lambda: b"",
    "no text in it": lambda: b"\xef\xbb\xbf \r\n",
    "a picture": lambda: b"\x89PNG\r\n\x1a\n" + bytes(100),
    "old Word file": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "not a kind of text": lambda: bytes(range(256)) * 4,
    "not EPUB or Word": lambda: zipped({"a.txt": TEXT}),
    "scanned": lambda: pdf([[], []]),
    "PDF is locked": lambda: pdf([[FIRST]], PASSWORD),
    "PDF file is damaged": lambda: b"%PDF-1.4\nand no more",
    "DRM": lambda: epub(BOOK, DRM),
    "damaged or incomplete": lambda: epub(BOOK)[:-40],
    "Word file is damaged": lambda: zipped({"word/document.xml": "<"}),
    "file is damaged": lambda: claiming_to_unpack_to(10, epub(BOOK)),
    "unpacks to more": lambda: claiming_to_unpack_to(MAX_UNPACKED_BYTES + 1, epub(BOOK)),
    "limit of 50 MB": lambda: bytes(MAX_FILE_BYTES + 1),
    "pieces of formatting": lambda: "<p>" * (MAX_TAGS + 1),
    "no prose": lambda: "name,mark\n" + "Ann,12\n" * 200,
    "looks like German, not English": lambda: GERMAN_STORY,
    "not in the alphabet": lambda: "Το πλοίο έφυγε από το λιμάνι πριν βγει ο ήλιος. " * 9,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        printed(REFUSALS[cause]())
