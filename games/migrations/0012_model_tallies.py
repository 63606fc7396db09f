from django.db import migrations, models

_KEEP_THE_FIGURES = """
    UPDATE games_attempt
    SET model_tallies = jsonb_build_object('gpt2', jsonb_build_array(gpt2_histogram, gpt2_moments))
    WHERE cardinality(gpt2_histogram) > 0
"""
_PUT_THEM_BACK = """
    UPDATE games_attempt
    SET gpt2_histogram = ARRAY(SELECT jsonb_array_elements(model_tallies -> 'gpt2' -> 0)::smallint),
        gpt2_moments = ARRAY(SELECT jsonb_array_elements(model_tallies -> 'gpt2' -> 1)::float8)
    WHERE model_tallies ? 'gpt2'
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0011_rate_against_one_par")]

    operations = [
        migrations.AddField(
            "attempt",
            "model_tallies",
            models.JSONField(
                blank=True,
                default=dict,
                help_text="Each language model's histogram and moments here, by its key.",
            ),
        ),
        migrations.RunSQL(_KEEP_THE_FIGURES, _PUT_THEM_BACK),
        migrations.RemoveField("attempt", "gpt2_histogram"),
        migrations.RemoveField("attempt", "gpt2_moments"),
    ]
