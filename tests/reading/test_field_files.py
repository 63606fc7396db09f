"""One story, in the layouts that word processors, publishers and subtitlers give it."""

from pathlib import Path

import pytest

from corpora.errors import Refusal
from tests.reading.writing import printed

FOLDER = Path(__file__).parents[1] / "data" / "field-texts"
SPOILED = {"pdf-ligature-null.pdf", "epub-svg-text.epub"}


def passages(name):
    return printed((FOLDER / name).read_bytes(), name)


@pytest.mark.parametrize("name", sorted({path.name for path in FOLDER.iterdir()} - SPOILED))
def test_a_file_gives_the_three_passages_of_the_plain_text(name):
    assert passages(name) == passages("text-reference.txt")
    assert len(passages(name)) == 3


def test_sentences_with_a_lost_ligature_are_dropped_and_the_rest_are_right():
    reference = " ".join((FOLDER / "text-reference.txt").read_text("utf-8").split())
    (passage,) = passages("pdf-ligature-null.pdf")
    assert passage in reference


def test_an_epub_of_drawn_pages_is_refused_as_that():
    with pytest.raises(Refusal, match="EPUB file looks scanned or drawn"):
        passages("epub-svg-text.epub")
