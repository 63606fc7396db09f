"""What the worker or the library stored is put into words only when its reader is known."""

import pytest
from django.template.loader import render_to_string

from corpora.credits import OUR_WORDS
from corpora.library.catalogue import CATALOGUE
from corpora.models import Corpus, Import, Passage
from tests.texts.importing import GERMAN, outcome, send


@pytest.fixture
def bracketed(monkeypatch):
    """A stand-in for a translation, which shows what was looked up."""
    for name in ("games.shared.wording.gettext", "games.shared.tags.credits._"):
        monkeypatch.setattr(name, lambda english: f"[{english}]")


def test_the_workers_words_are_translated_when_they_are_read(teacher, bracketed):
    address = send(teacher, GERMAN.encode(), "fr")
    assert "[Waiting for its turn]" in teacher.page(address)
    assert "[This text looks like [German], not [French]." in outcome(teacher, address)
    assert "[Headings, page numbers" in outcome(teacher, send(teacher, GERMAN.encode()))


def test_a_refusal_that_an_earlier_release_stored_still_shows(teacher):
    address = send(teacher, GERMAN.encode())
    Import.objects.update(is_over=True, message="This is {not} a book.")
    assert "faehre.txt: This is {not} a book." in teacher.page(address)


@pytest.mark.parametrize("address", ["/texts/import/", "/texts/write/"])
def test_a_new_text_is_taken_to_be_in_the_pages_language(teacher, address):
    assert 'value="ru" selected' in teacher.http.get(address, headers={"Accept-Language": "ru"}).text


def test_a_credit_translates_our_words_and_keeps_the_names(bracketed):
    corpus = Corpus(language="fr", licence="Public domain")
    passage = Passage(corpus=corpus, title="Le <b>chat", author="Ésope; translated by La Fontaine")
    credit = render_to_string("shared/credit.html", {"passage": passage})
    assert '<bdi lang="fr">Le &lt;b&gt;chat</bdi>' in credit and "[Public domain]" in credit
    assert '<bdi lang="fr">Ésope</bdi>; [translated by <bdi lang="fr">La Fontaine</bdi>]' in credit


def test_every_licence_in_the_library_is_a_name_or_is_translated():
    assert {entry.licence for entry in CATALOGUE} - OUR_WORDS <= {"CC BY 4.0", "CC BY-SA", "CC BY-SA 4.0"}
