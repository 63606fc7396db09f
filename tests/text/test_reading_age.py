import hashlib

import pytest

from corpora.reading.book import read_book
from corpora.text.difficulty import Difficulty
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.reading_age import reading_age, reading_load
from corpora.text.word_frequency import LISTS
from tests.reading.writing import STORY

PLAIN_AND_DENSE = {
    "en": (
        "A boy had a little dog. They went to the river every day.",
        "Constitutional deliberation presupposes considerable forbearance among the legislators concerned.",
    ),
    "de": (
        "Ein Junge hatte einen kleinen Hund. Sie gingen jeden Tag zum Fluss.",
        "Parlamentarische Legitimation erfordert beträchtliche institutionelle Zurückhaltung der Exekutive.",
    ),
    "fr": (
        "Un garçon avait un petit chien. Ils allaient chaque jour à la rivière.",
        "La légitimité parlementaire présuppose une jurisprudence institutionnelle rigoureusement codifiée.",
    ),
    "es": (
        "Un niño tenía un perro pequeño. Cada día iban juntos al río.",
        "La legitimidad parlamentaria requiere una jurisprudencia burocrática rigurosamente codificada.",
    ),
    "ru": (
        "У мальчика была собака. Каждый день они ходили к реке.",
        "Парламентская легитимность предполагает институциональную сдержанность администрации.",
    ),
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_both_ends_of_the_scale(code):
    ages = [reading_age(text, LANGUAGES[code]) for text in PLAIN_AND_DENSE[code]]
    assert ages == [Difficulty.EASY, Difficulty.HARD]


def test_the_same_words_are_harder_in_one_long_sentence():
    clauses = ["a boy had a little dog", "they went to the river every day", "the water was cold there"] * 2
    assert reading_age(". ".join(map(str.capitalize, clauses)) + ".", ENGLISH) == Difficulty.EASY
    assert reading_age(", ".join(clauses) + ".", ENGLISH) == Difficulty.MEDIUM


def test_a_name_is_no_hard_word_and_a_title_ends_no_sentence():
    plain = reading_load("We met the old man there.", ENGLISH)
    assert reading_load("We met Mr. Bartholomew Quillfeather there.", ENGLISH) == plain
    assert reading_load("123 …", ENGLISH) == 0


def test_a_passage_has_one_age_whatever_book_it_is_imported_in():
    dense = " ".join([PLAIN_AND_DENSE["en"][1]] * 40)
    alone, padded = (
        dict(read_book("\n\n".join(paragraphs).encode(), "book.txt", ENGLISH).passages)
        for paragraphs in (STORY, [*STORY, "CHAPTER II", dense])
    )
    assert alone.items() < padded.items()
    assert min(padded[cut] for cut in padded.keys() - alone.keys()) > Difficulty.EASY


def test_the_word_lists_are_fixed():
    """Stored passages keep their ages, so a new count would put two scales on one site."""
    words = " ".join(
        word for code in LANGUAGES for word in (LISTS / f"{code}.txt").read_text("utf-8").split()
    )
    assert hashlib.sha256(words.encode()).hexdigest()[:16] == "836f8f4e0ed2ca09"
