"""What starting, closing and a result ask of the database, and that sharing work leaves nothing stale."""

from corpora.models import Passage
from games.models import Attempt, Par
from games.play.actions.closing import close_if_finished
from tests.support.world import add_gpt2_play, make_passage, play_quickly, store_guesses_of


def test_a_newcomers_round_takes_few_queries(ada, bob, django_assert_max_num_queries):
    make_passage()
    play_quickly(bob)
    Par.objects.update(ranked_rounds=100)  # With few players, a closing rates all the others too.
    with django_assert_max_num_queries(6):
        ada.page("/")
    with django_assert_max_num_queries(22):
        address = ada.http.post("/play/").url
    with django_assert_max_num_queries(6):
        ada.page(address)
    attempt = store_guesses_of(address.split("/")[2])
    with django_assert_max_num_queries(17):
        close_if_finished(attempt.pk)
    with django_assert_max_num_queries(20):
        assert "From bits to points" not in ada.http.get(address).text
    assert "From bits to points" in ada.page(address)


def test_a_model_that_plays_between_two_rounds_is_in_both_results(ada, bob):
    passage = make_passage()
    first = play_quickly(ada)
    assert "GPT-2</bdi>" not in ada.page(first.get_absolute_url())
    add_gpt2_play(passage)
    assert "gpt2" in play_quickly(bob).model_tallies
    assert "GPT-2</bdi>" in ada.page(first.get_absolute_url())


def test_a_passage_hidden_after_one_newcomer_is_not_dealt_to_the_next(ada, bob):
    make_passage(), make_passage()
    dealt = play_quickly(ada).round.passage_id
    Passage.objects.filter(pk=dealt).update(hidden=True)
    assert Attempt.objects.get(pk=bob.play()).round.passage_id != dealt
