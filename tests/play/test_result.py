"""What a result's first screen says."""

import re

import pytest
from django.utils.html import strip_tags

from corpora.models import Corpus
from games.models import Attempt
from games.play.queries.ladder import ladder_of
from games.play.queries.rounds import points_of
from games.rules.registry import MODES
from tests.support.world import TEXT, add_gpt2_play, make_passage, play_quickly


def glance(player, attempt_id):
    page = player.page(f"/rounds/{attempt_id}/")
    first_screen = page[page.index('<div class="glance') : page.index('<details class="deeper"')]
    return " ".join(strip_tags(first_screen).split())


def lanes(player, attempt):
    return re.findall(r'lane-name"><bdi>(.*?)<', player.page(attempt.get_absolute_url()))


@pytest.mark.parametrize("mode", MODES)
def test_a_win_leads_with_points_explains_the_machine_and_names_the_next(mode, ada):
    make_passage()
    ada.play(mode=mode)
    ada.finish(TEXT)
    Attempt.objects.update(held=False)  # Nobody is that good.
    first, second, *_ = MODES[mode].machines.values()
    words = glance(ada, ada.attempt)
    assert f"{points_of(Attempt.objects.get()):,} points You beat {first.name}!" in words
    assert first.explanation in words and f"Take on {second.name}" in words
    assert "guessing a letter of English takes at most" in words
    assert not re.search(r"\bpar\b|\d bits a letter", words.replace("Bounds, in bits a letter", ""))


def test_a_loss_offers_another_go_at_the_same_machine(ada):
    make_passage()
    ada.play()
    for _ in range(60):
        ada.guess(None)
    words = glance(ada, ada.attempt)
    assert re.search(r"Morse wins by [\d,]+\.", words) and "Try Morse again" in words
    assert "in the lab" not in words


def test_an_old_win_names_whom_play_brings_now(ada):
    make_passage(), make_passage()
    first, _ = play_quickly(ada), play_quickly(ada)
    assert f"Take on {ladder_of(ada.player_id).next.name}" in glance(ada, first.pk)
    assert "Take on Markov" not in glance(ada, first.pk)


def test_a_skip_shows_no_points_and_says_why_there_is_no_estimate(ada):
    make_passage()
    ada.play()
    ada.type_out(TEXT[:12])
    ada.http.post(f"/rounds/{ada.attempt}/skip/")
    words = glance(ada, ada.attempt)
    assert "You stopped after 12 of 60 letters." in words and "points" not in words
    assert "you played 12. Shannon found that guessing a letter of English takes 0.6 to 1.3" in words
    assert "You" not in lanes(ada, Attempt.objects.get())


def test_the_estimate_stands_beside_the_model_and_is_not_called_english_if_a_model_wrote_it(ada):
    add_gpt2_play(make_passage())
    attempt = play_quickly(ada)
    Corpus.objects.update(origin=Corpus.Origin.ORIGINAL)
    words = glance(ada, attempt.pk)
    assert re.search(r"this text takes .* yes-or-no questions; a random letter takes 4\.8", words)
    assert "GPT-2" in words.partition("Shannon 1951")[2] and "Model-written" in words


def test_ghosts_and_a_challenger_have_lanes_in_order_of_points(ada, bob):
    make_passage()
    theirs = play_quickly(bob, miss_every=3)
    mine = play_quickly(ada, miss_every=2)
    shown = lanes(ada, mine)
    assert shown.index(theirs.player.name) < shown.index("You") < shown.index("Morse")
    ada.start(f"/c/{theirs.challenge_code}/")
    beside = ada.page(f"{mine.get_absolute_url()}?beside={theirs.challenge_code}")
    assert re.findall(r'lane-name"><bdi>(.*?)<', beside).count(theirs.player.name) == 1
    assert f"Your {points_of(theirs):,} points to their {points_of(mine):,}." in bob.page(
        theirs.get_absolute_url()
    )
