"""What a teacher has typed outlasts a refusal, and a text sent twice is one import."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from corpora.imports.actions import MOST_WAITING_A_TEACHER, begin_next_try, queue_import
from corpora.models import Corpus, Import
from tests.support.teacher import submit
from tests.texts.importing import GERMAN, import_german, outcome, send


def paste(teacher, language, **form):
    return teacher.http.post("/texts/import/", {"language": language, "pasted": GERMAN} | form).url


def test_a_pasted_text_comes_back_with_its_refusal_until_it_is_sent_again(teacher):
    address = paste(teacher, "en")
    for page in (outcome(teacher, address), teacher.page(address)):
        assert "looks like German" in page and GERMAN[:200] in page
    refused = teacher.http.get(address).context["form"]["in_place_of"].value()
    assert "This is a preview" in outcome(teacher, paste(teacher, "de", in_place_of=refused))
    assert not Import.objects.exists()


def test_a_refused_text_can_be_discarded(teacher):
    outcome(teacher, paste(teacher, "en"))
    submit(teacher, "cancel-import", Import.objects.get().pk)
    assert not Import.objects.exists()


def test_a_written_passage_comes_back_if_reading_it_fails(teacher):
    form = {"language": "de", "lead_in": "Am Ende stehen", "text": "viele schöne Grüße."}
    address = teacher.http.post("/texts/write/", form).url
    begin_next_try(), begin_next_try()
    page = outcome(teacher, address)
    assert all(words in page for words in ("stopped twice", form["lead_in"], form["text"]))


def test_a_file_sent_twice_at_once_is_one_import(teacher):
    def queue(_):
        try:
            return queue_import(teacher.player.pk, "de", "faehre.txt", GERMAN.encode()).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(queue, range(2))) == {Import.objects.get().pk}
    assert send(teacher, GERMAN.encode()) == Import.objects.get().get_absolute_url()


def test_a_full_queue_refuses_a_new_text_and_keeps_it_but_knows_a_repeat(teacher):
    addresses = [send(teacher, f"Text {number}".encode()) for number in range(MOST_WAITING_A_TEACHER)]
    assert send(teacher, b"Text 0") == addresses[0]
    page = submit(teacher, "new-import", language="de", pasted=GERMAN).text
    assert "Wait for one to finish" in page and GERMAN[:200] in page
    assert Import.objects.count() == MOST_WAITING_A_TEACHER


def test_typed_details_outlast_hiding_paging_and_a_refusal(teacher):
    outcome(teacher, send(teacher, GERMAN.encode()))
    draft = Corpus.objects.get()
    typed = {"title": "Mein Titel", "author": "Ich", "licence": "", "source": ""}
    hidden = submit(teacher, "hide-passage", draft.slug, draft.passages.first().pk, hide="", **typed)
    turned = submit(teacher, "turn-text-page", draft.slug, to=2, **typed)
    assert 'value="Mein Titel"' in hidden.text and 'value="Mein Titel"' in turned.text
    refused = submit(teacher, "save-text", draft.slug, **typed | {"title": " "}).text
    assert "is required" in refused and 'value="Ich"' in refused
    assert Corpus.objects.get().is_draft
    assert "not saved yet" not in submit(teacher, "save-text", draft.slug, **typed).text


def test_an_old_preview_cannot_discard_a_saved_text(teacher):
    corpus = import_german(teacher)
    assert "was not discarded" in submit(teacher, "delete-text", corpus.slug, discard="").text
    assert not Corpus.objects.get().is_deleted
