from dataclasses import replace

import pytest

from corpora.library.pieces import choose_from
from corpora.library.selections import Selection
from corpora.text.languages import ENGLISH, GERMAN

GOAT = (
    "A farmer kept one goat on the roof of his barn, because the grass grew best up there.",
    "Every morning he carried a bucket of water up the ladder, and every evening he carried the milk down "
    "without spilling a drop.",
)
CLOCK = (
    "A girl found an old clock at the back of a shop, and took the thing home in her bag.",
    "The clock ran backwards, so she got up in the evening, ate her pudding first and was never once late "
    "for school in the whole of her life.",
)
STORIES = Selection("storybooks", "Our Press", "CC BY 4.0")


def story(pages, credits="* License: [CC-BY]\n* Text: Ann Author"):
    return "\n\n##\n".join(["# A Title", *pages, credits]).encode()


def chapter(body, matter="bodymatter"):
    return f'<html><head><title>One</title></head><body epub:type="{matter}">{body}</body></html>'.encode()


def paragraph(sentences):
    return f"<p>{' '.join(sentences)}</p>"


def printed(selection, files, language=ENGLISH):
    return [passage.cut.printed for passage in choose_from(selection, files, language).passages]


def test_a_story_gives_a_passage_across_its_pages_with_its_credit():
    credits = "* License: [CC-BY]\n* Text: Ann Author\n* Illustration: Ivo\n* Translation: Tom Turner"
    chosen = choose_from(STORIES, {"en/0001_goat.md": story(GOAT, credits)}, ENGLISH)
    (passage,) = chosen.passages
    assert passage.cut.printed == " ".join(GOAT)
    assert (passage.title, passage.author) == ("A Title", "Ann Author; translated by Tom Turner")
    assert (passage.source, passage.licence, passage.path) == ("Our Press", "CC BY 4.0", "en/0001_goat.md")
    assert chosen.prose == "\n\n".join(GOAT)


@pytest.mark.parametrize(
    "credits",
    [
        "* License: [CC-BY-NC]\n* Text: Ann Author",
        "* License: CC BY-NC-SA\n* Text: Ann Author",
        "* License: [CC-BY]\n* Text:\n* Language: en",
        "* Text: Ann Author",
    ],
)
def test_a_story_without_an_open_licence_and_an_author_is_not_even_trained_on(credits):
    chosen = choose_from(STORIES, {"en/0001_goat.md": story(GOAT, credits), "en/README.md": b"Hi"}, ENGLISH)
    assert (chosen.passages, chosen.prose) == ((), "")


def test_no_passage_runs_from_one_story_or_fable_into_the_next():
    assert printed(STORIES, {"1_a.md": story(GOAT[:1]), "2_b.md": story(GOAT[1:])}) == []
    fables = Selection("fables", "Our Press")
    parted = f"<h2>First</h2>{paragraph(GOAT[:1])}<h2>Second</h2>{paragraph(GOAT[1:])}"
    files = {"fables.xhtml": chapter(f"{parted}<h2>The Clock</h2>{paragraph(CLOCK)}")}
    assert [passage.title for passage in choose_from(fables, files, ENGLISH).passages] == ["The Clock"]


def test_a_story_can_be_left_out_or_put_last_and_a_second_telling_gives_nothing():
    files = {"1_goat.md": story(GOAT), "2_clock.md": story(CLOCK), "3_clock.md": story(CLOCK)}
    goat, clock = " ".join(GOAT), " ".join(CLOCK)
    assert printed(Selection("storybooks", "", left_out=["1"]), files) == [clock]
    assert printed(Selection("storybooks", "", unedited=["1"]), files) == [clock, goat]
    assert printed(Selection("storybooks", "", unedited=["2", "3"]), files) == [goat, clock]


def test_only_listed_news_is_used_and_at_one_level():
    news = Selection("news", "", articles={"Goats": "Goats on roofs"})
    goat, clock = ("\n".join(sentences).encode("utf-8-sig") for sentences in (GOAT, CLOCK))
    files = {"Goats-ele.txt": goat, "Goats-adv.txt": clock, "War-ele.txt": clock}
    assert [passage.title for passage in choose_from(news, files, ENGLISH).passages] == ["Goats on roofs"]


def test_a_book_s_front_matter_is_not_used():
    files = {"preface.xhtml": chapter(paragraph(GOAT), "frontmatter"), "1.xhtml": chapter(paragraph(CLOCK))}
    assert printed(Selection("chapters", ""), files) == [" ".join(CLOCK)]
    plain = "\n\n".join(["PREFACE", " ".join(GOAT), "THE CLOCK", " ".join(CLOCK)]).encode()
    assert printed(Selection("book", "", first_heading="THE CLOCK"), {"book.txt": plain}) == [" ".join(CLOCK)]


def test_an_article_s_passage_starts_neither_at_a_heading_nor_after_an_ordinal():
    lines = [
        "Ziegen klettern gern auf Dächer, weil ganz oben oft das beste Gras wächst.",
        "Ein Bauer muss dann jeden Morgen mit dem Eimer die Leiter hinauf und am Abend mit der Milch "
        "vorsichtig wieder hinunter in den kleinen alten Hof steigen.",
    ]
    dated = (
        "Im 18. Jahrhundert bauten viele Leute in den Bergen ihre Häuser so flach, dass man vom Hang aus "
        "bequem auf das Dach gehen konnte, um dort Wäsche zu trocknen oder in der Sonne zu sitzen und "
        "den Nachbarn bei der Arbeit zuzusehen."
    )
    article = "\n\n".join([dated, "== Wo leben Ziegen?", "\n".join(lines)]).encode()
    selection = Selection("encyclopedia", "", articles={"Ziege": "Ziege"})
    assert printed(selection, {"Ziege.txt": article, "Krieg.txt": article}, GERMAN) == [" ".join(lines)]


def test_a_short_fable_is_one_passage_printed_to_its_end():
    ending = "One day the goat came down the ladder by herself, and asked for the bucket."
    files = {"fables.xhtml": chapter(f"<article><h2>The Goat</h2>{paragraph((*GOAT, ending))}</article>")}
    fables = Selection("fables", "Our Press", author="Ann Author")
    assert printed(fables, files)[0] == " ".join(GOAT)
    assert printed(replace(fables, told_whole_up_to=400), files) == [" ".join((*GOAT, ending))]
