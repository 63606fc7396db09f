"""A prepared query gives what the ORM gives."""

from django.forms import model_to_dict

from corpora.models import Passage
from corpora.prepared import Prepared, PreparedValues
from games.models import Attempt
from games.play.queries.attempts import attempts_with_texts
from tests.support.world import Visitor, add_gpt2_play, make_passage, play_quickly


def test_rows_and_their_chain_are_read_whole_in_one_query(transactional_db, django_assert_num_queries):
    add_gpt2_play(make_passage())
    theirs = Attempt.objects.get(pk=play_quickly(Visitor()).pk)
    with django_assert_num_queries(1):
        [ours] = attempts_with_texts([theirs.pk])
        corpus = ours.round.passage.corpus
    assert ours.model_tallies["gpt2"] and corpus.left_out == []
    for mine, true in ((ours, theirs), (ours.round, theirs.round), (corpus, theirs.round.passage.corpus)):
        assert model_to_dict(mine) == model_to_dict(true)


def test_values_and_constants_stay_text_however_often_it_runs(db):
    awkward = "100% %s 'sure'; \\ <list 0>"
    first, second = make_passage(title=awkward), make_passage(title="Plain", author=awkward)
    titled = Prepared(lambda ids, *, title: Passage.objects.filter(pk__in=ids, title__contains=title))
    by = PreparedValues(lambda author: Passage.objects.filter(author=author).values_list("pk"))
    for _ in range(8):
        assert titled([first.pk, second.pk], title="% %s 'sure'; \\") == [first]
        assert titled([], title="Plain") == titled([first.pk], title="Plain") == []
        assert by(awkward) == [second.pk]
