"""Which language a new round's text is in."""

import pytest

from corpora.models import Corpus
from tests.support.world import make_passage


@pytest.mark.parametrize(
    ("german_passages", "languages"),
    [(3, ["de", "de", "en"]), (1, ["de", "en", "en"]), (0, ["en", "en", "en"])],
)
def test_a_round_is_in_the_pages_language_wherever_it_can_be(teacher, german_passages, languages, settings):
    german = Corpus.objects.create(slug="german", title="Geschichten", language="de", is_public=True)
    german.passages.set([make_passage("open") for _ in range(german_passages)])
    teacher.http.cookies[settings.LANGUAGE_COOKIE_NAME] = "de"
    teacher.http.post("/plans/", {"plan": "bits"})
    plan = teacher.player.plans.get()
    assert [stage.passage.corpus.language for stage in plan.stages.all()] == languages
    new_round = teacher.http.get(f"/plans/{plan.pk}/").context["forms"]["new"]
    assert new_round.initial["language"] == ("de" if german_passages == 3 else "en")

    del teacher.http.cookies[settings.LANGUAGE_COOKIE_NAME]
    notes = teacher.page(f"/plans/{plan.pk}/notes/")
    assert notes.count("language: German") == languages.count("de")
    assert ("figures are for English" in notes) == ("de" in languages)
