from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_ladder_and_ghosts"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="wants_rematch_of",
            field=models.PositiveIntegerField(
                editable=False,
                help_text="The number of the last round after which it asked for another.",
                null=True,
            ),
        ),
    ]
