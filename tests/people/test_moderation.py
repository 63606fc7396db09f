"""Nothing is public that the operator did not publish, and the operator can see what that is."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from corpora.models import Corpus, Passage
from games.models import Exposure
from tests.support.teacher import submit
from tests.support.world import make_passage
from tests.texts.importing import import_german

DETAILS = {"title": "Die Fähre", "author": "Niemand", "licence": "CC0", "source": ""}


@pytest.fixture
def corpus(teacher):
    return import_german(teacher)


def act(operator, table, action, row):
    operator.post(f"/admin/corpora/{table}/", {"action": action, "_selected_action": row.pk})


def reading(corpus):
    return f"/admin/corpora/corpus/{corpus.pk}/read/"


def is_shown_by_owner(teacher, passage):
    submit(teacher, "hide-passage", passage.corpus.slug, passage.pk, show="")
    return not Passage.objects.get(pk=passage.pk).hidden


@pytest.mark.parametrize("way", ["list", "form", "reading"])
def test_the_owner_cannot_show_what_the_operator_hid(teacher, operator, corpus, way):
    passage = corpus.passages.earliest("pk")
    act(operator, "corpus", "publish", corpus)
    if way == "list":
        act(operator, "passage", "hide", passage)
    elif way == "form":
        form = {"hidden": "on", "title": "Die Fähre", "pool": "open", "difficulty": 1}
        operator.post(f"/admin/corpora/passage/{passage.pk}/change/", form)
    else:
        operator.post(reading(corpus), {"decision": f"hide {passage.pk}"})
    assert "Hidden by the site’s operator" in teacher.page(corpus.get_absolute_url())
    submit(teacher, "hide-passage", corpus.slug, passage.pk, hide="")
    assert not is_shown_by_owner(teacher, passage)
    act(operator, "corpus", "unpublish", corpus)
    assert not is_shown_by_owner(teacher, passage)
    act(operator, "passage", "show", passage)
    assert is_shown_by_owner(teacher, passage)


def test_the_owner_can_show_again_only_what_was_published(teacher, operator, corpus):
    before, after = corpus.passages.all()[:2]
    submit(teacher, "hide-passage", corpus.slug, before.pk, hide="")
    operator.post(f"/admin/corpora/corpus/{corpus.pk}/change/", DETAILS | {"is_public": "on"})
    submit(teacher, "hide-passage", corpus.slug, after.pk, hide="")
    assert (is_shown_by_owner(teacher, before), is_shown_by_owner(teacher, after)) == (False, True)
    act(operator, "corpus", "unpublish", corpus)
    assert is_shown_by_owner(teacher, before)


def test_a_change_to_a_published_text_waits_for_the_operator_to_approve_those_very_words(
    teacher, operator, corpus, ada
):
    def public_titles():
        return {Corpus.objects.get().title, *Passage.objects.values_list("title", flat=True)}

    act(operator, "corpus", "publish", corpus)
    polite, rude = DETAILS | {"title": "Die alte Fähre"}, DETAILS | {"title": "Rude words"}
    assert "approves it" in submit(teacher, "save-text", corpus.slug, **polite).text
    assert reading(corpus) in operator.get("/admin/corpora/corpus/?change=waiting").text
    assert "Die alte Fähre" in operator.get(reading(corpus)).text
    submit(teacher, "save-text", corpus.slug, **rude)
    assert "has changed" in operator.post(reading(corpus), polite | {"decision": "approve"}, follow=True).text
    assert "Rude words" not in ada.page("/texts/") + ada.page(corpus.get_absolute_url())
    operator.post(reading(corpus), rude | {"decision": "decline"})
    assert public_titles() == {"Die Fähre"} and "Rude words" not in teacher.page(corpus.get_absolute_url())
    submit(teacher, "save-text", corpus.slug, **polite)
    operator.post(reading(corpus), polite | {"decision": "approve"})
    assert public_titles() == {"Die alte Fähre"}


def test_a_withdrawn_texts_new_title_does_not_reach_strangers_results(teacher, operator, corpus, ada):
    act(operator, "corpus", "publish", corpus)
    ada.start(f"/texts/{corpus.slug}/play/")
    submit(teacher, "save-text", corpus.slug, **DETAILS | {"title": "Rude words"})
    act(operator, "corpus", "unpublish", corpus)
    assert Corpus.objects.get().title == "Rude words"
    assert Passage.objects.get(is_used=True).title == "Die Fähre"


def test_the_operator_reads_a_private_text_and_publishes_it(teacher, operator, corpus):
    first = corpus.passages.earliest("pk")
    form = operator.get(f"/admin/corpora/corpus/{corpus.pk}/change/").text
    assert reading(corpus) in form and "View on site" not in form
    assert teacher.http.get(reading(corpus)).status_code == 302
    assert first.lead_in in operator.get(reading(corpus)).text
    assert Exposure.objects.filter(player__is_superuser=True).count() == corpus.passages.count()
    operator.post(reading(corpus), DETAILS | {"decision": "publish", "title": "Its title when it was read"})
    assert not Corpus.objects.get().is_public
    operator.post(reading(corpus), DETAILS | {"decision": "publish"})
    assert Corpus.objects.get().is_public


@pytest.mark.parametrize("words", ["ÜBER", "ёЛКА", "didn't", '"hoch über"', "50%"])
def test_passages_are_named_and_found_by_their_openings_in_any_case(operator, words):
    make_passage()
    wanted = make_passage(lead_in="Hoch über der Ёлка, 50% didn’t stop")
    page = operator.get("/admin/corpora/passage/", {"q": words})
    assert list(page.context["cl"].result_list) == [wanted]
    assert "Hoch über der Ёлка" in page.text and f"Passage {wanted.pk}" not in page.text


def test_the_site_is_not_healthy_with_nothing_published(operator):
    corpus = make_passage().corpus
    assert operator.get("/healthz").status_code == 200
    act(operator, "corpus", "unpublish", corpus)
    assert operator.get("/healthz").status_code == 503
    assert "has not published any text" in operator.get("/texts/").text


def test_what_an_older_site_had_hidden_in_a_public_text_stays_hidden(teacher, corpus):
    Corpus.objects.update(is_public=True)
    passage = corpus.passages.earliest("pk")
    Passage.objects.filter(pk=passage.pk).update(hidden=True)
    MigrationExecutor(connection).migrate([("corpora", "0005_model_questions")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert Corpus.objects.get().was_public and not is_shown_by_owner(teacher, passage)
