"""GPT-2's figures moved from two columns of an attempt to an entry under its key."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.boards.queries.progress import progress_of
from games.models import Attempt
from games.rules.registry import DEFAULT_MODE
from tests.support.world import add_gpt2_play, make_passage, play_quickly


def test_every_stored_figure_is_kept_exactly(ada):
    add_gpt2_play(make_passage())
    with_model = play_quickly(ada)
    make_passage()
    without = play_quickly(ada)
    histogram, moments = with_model.model_tallies["gpt2"]
    before = progress_of(ada.player_id, DEFAULT_MODE).models

    MigrationExecutor(connection).migrate([("games", "0011_rate_against_one_par")])
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT id, gpt2_histogram, gpt2_moments FROM games_attempt ORDER BY started_at")
            columns = cursor.fetchall()
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    assert columns == [(with_model.pk, histogram, moments), (without.pk, [], [])]
    assert dict(Attempt.objects.values_list("pk", "model_tallies")) == {
        with_model.pk: {"gpt2": [histogram, moments]},
        without.pk: {},
    }
    assert before and progress_of(ada.player_id, DEFAULT_MODE).models == before
