"""Rates stored rounds against one par a game, where each had the par that it found."""

from django.db import migrations

# Only a ranked round or a daily is held. On their passages, any other round answered a challenge.
RELEASE_UNCONTESTED = """
    UPDATE games_attempt SET held = false WHERE held AND NOT ranked AND daily_id IS NULL;
"""

# The par that a game's first player found is its prior. If that player is gone, the recount puts it right.
MAKE_PARS = """
    INSERT INTO games_par (passage_id, mode, length, guess_cap, rules_version,
                           symbols, costs, bits, players, ranked_rounds, machine_bits)
    SELECT DISTINCT ON (1, 2, 3, 4, 5)
        passage_id, mode, length, coalesce(guess_cap, 0), rules_version,
        symbols + charged_symbols, par, (SELECT sum(cost) FROM unnest(par) AS cost), 0, 0, '{}'
    FROM games_attempt JOIN games_round round ON round.id = round_id
    WHERE cardinality(par) > 0
    ORDER BY 1, 2, 3, 4, 5, games_attempt.closed_at;

    UPDATE games_attempt attempt
    SET game_par_id = par.id,
        sets_par = first_sight AND (ranked OR daily_id IS NOT NULL OR passage.pool = 'open')
                   AND (sets_par OR score * par.symbols < par.bits)
    FROM games_round round
    JOIN corpora_passage passage ON passage.id = round.passage_id
    JOIN games_par par ON (par.passage_id, par.mode, par.length, par.guess_cap, par.rules_version)
        = (round.passage_id, round.mode, round.length, coalesce(round.guess_cap, 0), round.rules_version)
    WHERE round.id = attempt.round_id AND cardinality(attempt.par) > 0;

    WITH paid AS (
        SELECT id, costs FROM games_par
        UNION ALL
        SELECT game_par_id, costs FROM games_attempt WHERE game_par_id IS NOT NULL AND sets_par AND NOT held
    ), means AS (
        SELECT id, place, avg(cost) AS cost, count(*) - 1 AS players
        FROM paid, unnest(costs) WITH ORDINALITY AS each(cost, place) GROUP BY id, place
    ), pars AS (
        SELECT id, array_agg(cost ORDER BY place) AS costs, sum(cost) AS bits, max(players) AS players
        FROM means GROUP BY id
    )
    UPDATE games_par SET costs = pars.costs, bits = pars.bits, players = pars.players,
        ranked_rounds = (SELECT count(*) FROM games_attempt WHERE game_par_id = pars.id AND ranked AND NOT held)
    FROM pars WHERE pars.id = games_par.id;

    -- The machines' play can be read only by the game, whose scheduler follows these notes.
    INSERT INTO games_parchange (par_id, needs_recount) SELECT id, true FROM games_par ORDER BY ranked_rounds DESC;
"""

RATE_PLAYERS = """
    UPDATE games_rating rating
    SET par_ids = sums.par_ids, paid_bits = sums.paid_bits, rated_symbols = sums.symbols,
        rating = round(((sums.par_bits - sums.paid_bits) / (sums.symbols + 300))::numeric, 6)
    FROM (
        SELECT player_id, mode, language, period, array_agg(par.id) AS par_ids, sum(par.bits) AS par_bits,
               sum(score * par.symbols) AS paid_bits, sum(par.symbols) AS symbols
        FROM games_attempt attempt
        JOIN games_par par ON par.id = game_par_id
        JOIN corpora_passage passage ON passage.id = par.passage_id
        JOIN corpora_corpus corpus ON corpus.id = passage.corpus_id,
        unnest(ARRAY['all', to_char(day, 'IYYY-"W"IW'), to_char(day, 'YYYY-MM-DD')]) AS period
        WHERE ranked AND NOT held
        GROUP BY 1, 2, 3, 4
        HAVING min(charged_symbols) = 0
    ) AS sums
    WHERE (rating.player_id, rating.mode, rating.language, rating.period)
        = (sums.player_id, sums.mode, sums.language, sums.period);

    -- What is left was earned only by skipping.
    DELETE FROM games_rating WHERE rated_symbols = 0;
"""

RECORD_ANSWERS = """
    INSERT INTO games_answer (challenge_id, attempt_id, is_put_off, taken_at)
    SELECT ghost_id, id, false, started_at FROM games_attempt WHERE ghost_id IS NOT NULL ORDER BY started_at;
"""

# Bringing a guest's rounds along cleared `first_sight`. Ranked and daily passages are shown only in rounds.
MARK_BROUGHT_ALONG = """
    UPDATE games_attempt attempt SET brought_unseen = true
    FROM games_round round JOIN corpora_passage passage ON passage.id = round.passage_id, accounts_player player
    WHERE round.id = attempt.round_id AND player.id = attempt.player_id AND player.registered_at IS NOT NULL
      AND NOT first_sight AND recognised_on IS NULL AND script IS NULL AND passage.pool <> 'open'
      AND NOT EXISTS (
        SELECT FROM games_attempt earlier JOIN games_round its_round ON its_round.id = earlier.round_id
        WHERE earlier.player_id = attempt.player_id AND its_round.passage_id = round.passage_id
          AND earlier.started_at < attempt.started_at
      );
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0010_pars_and_answers")]

    operations = [
        migrations.RunSQL(
            [RELEASE_UNCONTESTED, MAKE_PARS, RATE_PLAYERS, RECORD_ANSWERS, MARK_BROUGHT_ALONG],
            migrations.RunSQL.noop,
        )
    ]
