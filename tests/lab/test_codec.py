import re
from html import unescape
from urllib.parse import parse_qsl

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.models import Corpus, Passage
from corpora.starter.ngrams import starter_ngram
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from games.lab.maths.codec import code_bits, decode, encode, length_bytes
from games.models import Attempt
from tests.support.database import ada, bob, committed_database  # noqa: F401
from tests.support.lesson import Lesson
from tests.support.world import TEXT, add_gpt2_play, make_passage, store_play

pytestmark = pytest.mark.usefixtures("ngrams")

OPEN_TEXT = "nobody in the whole village could remember a worse night or a quieter morning " * 2
seeded = settings(max_examples=50, derandomize=True, deadline=None, database=None)


def page(visitor, **query):
    response = visitor.http.get("/lab/codec/", query)
    assert response.status_code == 200
    return unescape(response.text)


def decoded(html):
    return re.sub("<.*?>", "", re.search('id="decoded">(.*?)</p>', html)[1])


def rates(html):
    return dict(re.findall(r'<tr class="([\w-]+)">.*?rate">([\d.]+)<', html, re.S))


@seeded
@given(st.text() | st.text(ENGLISH.alphabet, max_size=300), st.sampled_from([1, 3, 7]))
@example("", 7)
@example("a" * 128, 1)
@example(TEXT * 15, 7)
@example("qzxj" * 400, 3)
def test_any_folded_text_decodes_to_itself_and_takes_its_code_length_in_whole_bytes(text, order):
    text, predictor = fold(text, ENGLISH), starter_ngram(order)
    coded = encode(predictor, text)
    assert decode(predictor, coded, len(text)) == text
    ideal = sum(code_bits(predictor, text))
    assert ideal <= 8 * (len(coded) - len(length_bytes(len(text)))) < ideal + 2 + 7


@seeded
@given(st.binary(max_size=40))
@example(b"\x05" + b"\xff" * 12)
def test_any_bytes_are_refused_or_decode_to_a_bounded_text(coded):
    try:
        text = decode(starter_ngram(3), coded, 100)
    except Refusal as error:
        assert "bytes" in str(error)
    else:
        assert len(text) <= 100 and set(text) <= set(ENGLISH.alphabet)


def test_typed_text_is_priced_packed_and_unpacked_and_other_bytes_spell_something_else(ada):  # noqa: F811
    html = page(ada, text="Meet me at the station!")
    assert list(rates(html)) == ["blind", "morse", "markov", "kneser-ney"] and rates(html)["blind"] == "4.75"
    assert decoded(html) == "meet me at the station"
    coded = encode(starter_ngram(7), "meet me at the station").hex(" ")
    assert f">{coded}</textarea>" in html
    assert decoded(page(ada, text="hello", code=coded)) == "meet me at the station"
    assert decoded(page(ada, text="hello", code=coded, decoder="markov")) != "meet me at the station"
    rude = encode(starter_ngram(7), "oh shit a blow job").hex()
    assert decoded(page(ada, text="hello", code=rude)) == "oh **** a **** ***"
    for reason, query in {
        "Keep the message to 200": {"text": "a" * 201},
        "Type some letters": {"text": "123"},
        "Write numbers as words": {"text": "meet me at 7"},
        'so they are given “<span lang="en">fish chips</span>”': {"text": "Fish & chips!"},
        "Try another message": {"text": "oh shit"},
        "two of 0–9": {"text": "a", "code": "xyz"},
        "Keep it to 408 bytes": {"text": "a", "code": "00" * 409},
        "more than 200 letters": {"text": "a", "code": "ff ff 7f"},
    }.items():
        assert reason in page(ada, **query)


def test_the_message_is_ones_own_finished_round_scored_like_the_machines(ada, bob):  # noqa: F811
    add_gpt2_play(make_passage("ranked"))
    make_passage("open", OPEN_TEXT)
    attempt_id = ada.play()
    assert 'id="decoded"' not in page(ada, text="anything at all")

    attempt = store_play(attempt_id)
    html = page(ada)
    assert decoded(html) == TEXT[: attempt.symbols] and "Score, in bits" in html
    assert rates(html)["you"] == f"{attempt.score:.2f}"
    assert f"<bdi>GPT-2</bdi></th> <td>{rates(html)['gpt2']}</td>" in ada.page(attempt.get_absolute_url())
    assert OPEN_TEXT.startswith(decoded(page(bob))) and "Cross-entropy, in bits" in page(bob)

    Attempt.objects.update(charged_symbols=5)
    assert OPEN_TEXT.startswith(decoded(page(ada)))
    Attempt.objects.update(charged_symbols=0)
    Corpus.objects.update(is_public=False)
    assert "Type a message to see" in page(ada)


def test_no_ranked_daily_or_planned_passage_is_offered(ada):  # noqa: F811
    make_passage("ranked")
    make_passage("daily")
    Lesson().plan.stages.create(number=1, mode="letters", passage=make_passage(Passage.Pool.OPEN))
    assert "Type a message to see" in page(ada)


def test_the_passage_offered_counts_as_seen(ada):  # noqa: F811
    passage = make_passage("open")
    ada.open_room()
    page(ada)
    assert passage.exposures.get().player_id == ada.player_id


@pytest.mark.parametrize("is_redrawn", [False, True])
def test_untouched_bytes_come_back_though_another_passage_is_now_on_offer(ada, is_redrawn):  # noqa: F811
    make_passage("open", OPEN_TEXT)
    first = page(ada)
    fields = dict(re.findall(r'type="hidden" name="(sent|coder)" value="(.*?)"', first))
    flipped = dict(parse_qsl(re.search(r'href="\?([^"]*)#wire">Flip one bit', first)[1]))
    if is_redrawn:
        add_gpt2_play(make_passage("open"))
    assert (decoded(page(ada)) != decoded(first)) == is_redrawn

    again = page(ada, **fields, code=re.search(">([0-9a-f ]+)</textarea>", first)[1])
    assert "Every letter came back" in again and decoded(again) == decoded(first)
    assert ("The Boat" in again) != is_redrawn
    assert "they part after" in page(ada, **flipped)
