"""What editors and typesetters add to a text must neither be played nor change its words."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.reading.line_numbers import without_line_numbers
from corpora.reading.typography import tidy
from tests.reading.writing import STORY, TEXT, epub, paragraph, pdf, printed, run, word

FIRST, SECOND, THIRD = STORY
BEFORE, _, AFTER = FIRST.partition("wet ")
REST = paragraph(run(SECOND)) + paragraph(run(THIRD))


@pytest.mark.parametrize(
    "mark",
    [
        *(
            "[a]",
            "[iv]",
            "[12][13]",
            "[1, 2]",
            "[3–5]",
            "[note 1]",
            "[citation needed]",
            "[better source needed]",
        ),
        *("[4]: 56", " [7]", " [Pg 12]", "[réf. nécessaire]", "²³", "†", "*", "12", "(3)"),
    ],
)
def test_a_note_mark_after_a_sentence_is_taken_out(mark):
    assert printed(TEXT.replace("pears. She", f"pears.{mark} She")) == STORY


@pytest.mark.parametrize("mark", ["[b]", "[12]", "[who?]", " [sic]", "¹", "[nb 2]"])
def test_a_note_mark_within_a_sentence_is_taken_out(mark):
    assert printed(TEXT.replace("bench", f"bench{mark}")) == STORY


@pytest.mark.parametrize(
    "words",
    [
        "and [I] went",
        "she walk[s] on",
        "[T]he boat",
        "it was [the] end",
        "as in [3] we see",
        "ten km² of sea",
        "Fig.3 Shows",
    ],
)
def test_brackets_and_figures_that_are_part_of_a_sentence_stay_to_spoil_it(words):
    assert tidy(words) == words


@pytest.mark.parametrize("lost", ["\x00", "\x01", "\x0c", "\x1c", "\ufffe", "\uf001"])
def test_a_ligature_lost_in_copying_spoils_its_sentence(lost):
    passages = printed(TEXT.replace("finest", f"{lost}nest"))
    assert passages[0] == FIRST and "nest" not in " ".join(passages)


@pytest.mark.parametrize("code", [r"\002", r"\014", r"\034"])
def test_a_glyph_that_a_pdf_does_not_spell_spoils_its_sentence(code):
    lines = textwrap.wrap(" ".join(STORY).replace("finest", f"{code}nest"), 70)
    passages = printed(pdf([lines]))
    assert passages[0] == FIRST and "nest" not in " ".join(passages)


NUMBERINGS = {
    "left": "{number:<4}{line}",
    "left, tight": "{number} {line}",
    "tab": "{number}\t{line}",
    "right": "{line:<75}{number}",
    "right, tight": "{line} {number}",
    "alone": "{number}\n{line}",
}


def numbered(layout, step, width):
    lines = enumerate(textwrap.wrap(" ".join(STORY), width), 1)
    laid_out = [layout.format(number="" if n % step else n, line=line).strip("\n") for n, line in lines]
    return "\n".join(laid_out).split("\n")


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(list(NUMBERINGS.values())), st.sampled_from([1, 2, 3, 5]), st.integers(50, 70))
def test_line_numbers_are_taken_out_of_either_margin(layout, step, width):
    lines = numbered(layout, step, width)
    assert printed("\n".join(lines)) == STORY
    assert printed(pdf([lines[:7], lines[7:]])) == STORY


def test_a_texts_own_numbers_are_not_taken_for_line_numbers():
    lines = ["5 men came, and then", "10 women, and then", "15 children.", "1 Ibid.", "2 Ibid.", "3 Ibid."]
    assert without_line_numbers(lines) == lines


@pytest.mark.parametrize(
    "first",
    [
        f'<p><img alt="T"/>{FIRST[1:]}</p>',
        f'<p><span><img alt="Drop cap T"/></span> {FIRST[1:]}</p>',
        f'<p><img alt="T"/><span>T</span>{FIRST[1:]}</p>',
        f'<div><img alt="T"/></div><p>{FIRST[1:]}</p>',
        f'<div><img alt="T"/></div><p>{FIRST}</p>',
        f'<div class="dropcap">T</div><p>{FIRST[1:]}</p>',
        f'<p><img alt="A ferry"/>{FIRST}</p>',
        f'<p class="first-para-after-heading">{FIRST}</p>',
        f'<p class="text no-caption">{FIRST}</p>',
        f'<p>{BEFORE}<s>dry </s><span style="text-decoration: line-through">old </span>wet {AFTER}</p>',
        f'<p>{BEFORE}<span class="line-number">5</span>wet<sup>a</sup> {AFTER}</p>',
    ],
)
def test_html_that_once_lost_or_changed_a_paragraph(first):
    assert printed(epub({"a.xhtml": f"{first}<p>{SECOND}</p><p>{THIRD}</p>"})) == STORY


def test_a_drop_capital_that_is_a_word_is_joined_only_as_the_book_spells():
    def first_words(initial, rest):
        first = FIRST.replace("The ferry", f'<img alt="{initial}"/>{rest}')
        page = f"<p>{first}</p><p>{SECOND}</p><p>{THIRD}</p>"
        return printed(epub({"a.xhtml": page}))[0].partition(" left the harbour")[0]

    assert first_words("A", "boat") == "A boat"
    assert first_words("A", "ll") == "All"
    assert first_words("A", "barge").startswith("She sat")


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_drop_capital_in_a_pdf(gap):
    lines = "\n".join(textwrap.fill(text, 70) for text in STORY).replace("When", f"W{gap}hen")
    closing = "It was dark when the boat came home."
    assert printed(pdf([[*lines.replace("The f", f"T{gap}he f").split("\n"), closing]])) == STORY


def around(*middle):
    return paragraph(run(BEFORE), *middle, run(f"wet {AFTER}"))


WORD_FILES = {
    "deleted": around(f"<w:del>{run('dry ')}<w:r><w:br/></w:r></w:del>"),
    "inserted, then moved away": around(f"<w:ins><w:moveFrom>{run('dry ')}</w:moveFrom></w:ins>"),
    "deleted paragraph mark": paragraph(run(BEFORE), properties="<w:rPr><w:del/></w:rPr>")
    + paragraph(run(f"wet {AFTER}")),
    "struck out": around(run("dry ", "<w:strike/>")),
    "hidden by a style": around(run("dry ", '<w:rStyle w:val="Secret"/>')),
    "not hidden": paragraph(run(FIRST, '<w:vanish w:val="0"/><w:strike w:val="false"/>')),
    "once hidden": paragraph(run(FIRST, "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")),
    "not in a list": paragraph(
        run(FIRST), properties='<w:pStyle w:val="List"/><w:numPr><w:numId w:val="0"/></w:numPr>'
    ),
    "after a heading": paragraph(run(FIRST), properties='<w:pStyle w:val="After"/>'),
    "typed note mark": paragraph(
        run(f"{BEFORE}wet"), run("a", '<w:vertAlign w:val="superscript"/>'), run(f" {AFTER}")
    ),
    "drop capital": paragraph(run("T"), properties='<w:framePr w:dropCap="drop"/>')
    + paragraph(run(FIRST[1:])),
}
STYLES = """<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="List"><w:name w:val="List Paragraph"/></w:style>
    <w:style w:styleId="After"><w:name w:val="Journalist After Heading"/></w:style>"""


@pytest.mark.parametrize("first", WORD_FILES.values(), ids=WORD_FILES)
def test_a_word_file_reads_as_it_would_print(first):
    assert printed(word(first + REST, STYLES)) == STORY


@pytest.mark.parametrize("target", ['Target="NULL"', 'Target=""', ""])
def test_a_broken_link_in_a_word_file_does_no_harm(target):
    link = f'<Relationship Type="http://example.org/image" {target}/>'
    assert printed(word(paragraph(run(FIRST)) + REST, links=link)) == STORY


@pytest.mark.parametrize("unread", ["<w:r><w:sym/></w:r>", '<oMath xmlns="http://example.org/math"/>'])
def test_a_symbol_or_formula_in_word_spoils_its_sentence(unread):
    assert printed(word(around(unread) + REST)) == [SECOND, THIRD]


def test_a_file_of_pictures_is_refused_as_that():
    for pictures in (epub({"a.xhtml": '<img src="1.png"/>'}), word("", extra={"word/media/1.png": ""})):
        with pytest.raises(Refusal, match="pages are pictures"):
            printed(pictures)
