import re
from functools import cache
from pathlib import Path

import pytest

from corpora.errors import Refusal
from corpora.reading.book import read_book
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, FRENCH, LANGUAGES

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
FEWEST_PASSAGES = {
    "de-verwandlung-latin1.txt": 100,
    "es-marianela-latin1.txt": 100,
    "fr-trois-contes-latin1.txt": 100,
    "happy-prince.md": 100,
    "pg-alice-tex.pdf": 100,
    "pg-alice-utf8-bom-crlf.txt": 100,
    "pg-dickens-and-music-latin1.txt": 100,
    "pg-oz-old-smallprint-ascii.txt": 100,
    "plain-language-guidelines.docx": 100,
    "ru-kashtanka.txt": 60,
    "se-eighty-days-chapter-1.xhtml": 10,
    "se-wind-in-the-willows.epub": 100,
}
NOT_PROSE = re.compile(
    r"[\d_*#<>\[\]\ufffd\ufffe\u2060\xa0ﬁﬂÃ]|--|[A-Z]{2}|Глава|(?i:gutenberg|\be-?text|ebook|proofread|refund)"
)

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="third-party books are not in the repository")


@cache
def passages(name):
    book = read_book((SAMPLES / name).read_bytes(), name, LANGUAGES.get(name[:2], ENGLISH))
    return [passage.cut for passage in book.passages], " ".join(book.prose.split())


@pytest.mark.parametrize("name", FEWEST_PASSAGES)
def test_a_real_book_gives_enough_clean_passages_in_order(name):
    cuts, prose = passages(name)
    assert len(cuts) >= FEWEST_PASSAGES[name]
    assert "Gutenberg" not in prose
    position = 0
    for cut in cuts:
        assert not NOT_PROSE.search(cut.printed)
        assert len(cut.lead_in) >= 100 and len(cut.text) >= 100
        position = prose.index(cut.printed, position) + len(cut.printed)


def test_the_pdf_of_alice_agrees_with_the_plain_text():
    key = fold((SAMPLES / "pg-alice-utf8-bom-crlf.txt").read_text("utf-8"), ENGLISH)
    cuts, _ = passages("pg-alice-tex.pdf")
    assert sum(fold(cut.printed, ENGLISH).strip() in key for cut in cuts) >= 0.95 * len(cuts)


def test_spanish_is_not_taken_for_french():
    with pytest.raises(Refusal, match="looks like Spanish"):
        read_book((SAMPLES / "es-marianela-latin1.txt").read_bytes(), "a.txt", FRENCH)
