"""The page's language: the text that Play deals, and the words of the live path."""

import asyncio
from http import HTTPStatus

from django.test import RequestFactory
from django.utils import translation

from corpora.models import Corpus, Passage
from games.live.batches import Batches
from games.models import Attempt
from guessgame.web.turning_away import BUSY, turned_away
from tests.support.world import make_passage, play_quickly

GERMAN = {"Accept-Language": "de"}


def test_play_offers_the_pages_language_once_there_is_text_in_it_and_keeps_a_round_in_each(ada):
    make_passage()
    assert 'id="play" name="language" value="en"' in ada.http.get("/", headers=GERMAN).text
    french = Corpus.objects.create(slug="french", title="Contes", language="fr", is_public=True)
    Passage.objects.filter(pk=make_passage("open").pk).update(corpus=french)
    page = ada.http.get("/", headers={"Accept-Language": "fr"}).text
    assert 'id="play" name="language" value="fr"' in page and "le chat est" in page
    in_french, in_english = ada.play(language="fr"), ada.play()
    assert (ada.play(language="fr"), ada.play(language="en")) == (in_french, in_english)
    assert set(Attempt.objects.values_list("round__passage__corpus__language", "ranked")) == {
        ("fr", False),
        ("en", True),
    }
    assert ada.http.post("/play/", {"language": "xx"}).status_code == 404


def test_a_panel_and_an_error_come_in_the_language_that_the_address_names(ada):
    make_passage()
    play_quickly(ada)
    attempt_id = Attempt.objects.get().pk
    for query, decimal, thousands in (("?language=de", "4,8", "1.024"), ("", "4.8", "1,024")):
        assert f" {decimal}" in ada.panel(attempt_id, query).text
        assert thousands in ada.post_live(f"/live/{query}", "x" * 2000).json()[0]["message"]


def test_a_batch_does_not_take_on_the_language_of_whoever_began_it():
    async def languages(work, items):
        return [translation.get_language() for _ in items]

    async def ask():
        with translation.override("de"):
            return await Batches(list, languages)("an item")

    assert asyncio.run(ask()) == "en"


def test_someone_turned_away_is_told_in_their_own_language():
    visits = {"de": GERMAN, "ru": GERMAN | {"Cookie": "guessgame_language=ru"}, "en": {}}
    for code, headers in visits.items():
        page = turned_away(RequestFactory().get("/", headers=headers), BUSY, HTTPStatus.TOO_MANY_REQUESTS)
        assert f'<html lang="{code}">' in page.text
