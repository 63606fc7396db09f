import pytest

from corpora.errors import Refusal
from corpora.reading.book import read_book
from corpora.reading.document import Reason
from corpora.reading.single import passage_by_hand
from corpora.text.languages import ENGLISH, GERMAN, LANGUAGES
from corpora.text.letter_frequencies import letter_frequencies
from corpora.text.rudeness import is_rude
from tests.reading.writing import GERMAN_STORY, STORY, TEXT, printed


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_letter_has_one_key_and_a_frequency(language):
    assert sorted("".join(language.keyboard_rows) + " ") == sorted(
        set(language.plainly_spelled(language.alphabet))
    )
    assert max(map(len, language.keyboard_rows)) <= 12
    assert min(letter_frequencies(language).values()) > 0


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("2 lights", Reason.DIGITS),
        ("LIGHTS", Reason.CAPITALS),
        ("cafÃ©s", Reason.SYMBOLS),
        ("огни", Reason.FOREIGN),
        ("savages", Reason.UNFIT),
    ],
)
def test_what_is_left_out_is_accounted_for(fault, reason):
    progress = []
    book = read_book(f"{TEXT.replace('lights', fault)}\n\n{STORY[2]}".encode(), "a", ENGLISH, progress.append)
    assert all(fault not in passage.cut.printed for passage in book.passages)
    assert book.left_out[reason] > 0.1 and book.left_out[Reason.REPEATED] > 0.2
    kept = sum(len(passage.cut.printed) for passage in book.passages) / len(book.prose)
    assert kept + sum(book.left_out.values()) == pytest.approx(1, abs=0.01)
    assert progress == sorted(progress) and progress[-1] == 1


def test_the_lead_in_grows_until_it_has_shown_a_name():
    book = read_book(TEXT.replace("of the town", "of Oban").encode(), "a", ENGLISH)
    assert book.passages[0].cut.lead_in.endswith("the lights of Oban")


def test_german_keeps_its_letters_and_drops_an_english_paragraph():
    text = "\n\n".join([GERMAN_STORY] * 3 + [STORY[0]])
    assert printed(text.encode("latin-1"), language=GERMAN) == [GERMAN_STORY]
    assert "saß" in read_book(text.encode(), "a", GERMAN).passages[0].cut.text


@pytest.mark.parametrize(
    ("code", "rude", "innocent"),
    [
        ("de", "So ein Scheißwetter", "Mose trug eine Rosette"),
        ("fr", "Bande d'enfoiré", "La veuve lui donna un baiser"),
        ("es", "Son unos cabrones", "Un cono, una concha y un martillo"),
        ("ru", "Это полная хуйня", "С ним был хлеб, рубля не хватало на сукно"),
    ],
)
def test_rude_words_are_known_in_each_language(code, rude, innocent):
    assert is_rude(rude, LANGUAGES[code])
    assert not is_rude(innocent, LANGUAGES[code])


def test_a_teacher_may_write_a_short_passage():
    cut = passage_by_hand(" In 1951,\nhe wrote: ", "There’s no reverse on a motorcycle.", ENGLISH)
    assert (cut.lead_in, cut.text) == ("In 1951, he wrote:", "theres no reverse on a motorcycle")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("It was 1951 at the time.", "Digits"),
        ("Это было давно.", "not in the English alphabet"),
        ("Salt & pepper on it.", "“&”"),
        ("No.", "at least"),
        ("word " * 200, "at most"),
        ("What a load of shit.", "classroom"),
        (GERMAN_STORY, "looks like German"),
    ],
)
def test_a_passage_that_cannot_be_played_is_refused_with_the_reason(text, cause):
    with pytest.raises(Refusal, match=cause):
        passage_by_hand("Listen:", text, ENGLISH)
