from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_whole_openings"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="brought_unseen",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Brought along from a guest, to whom its passage was new.",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="text_withheld",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Cut short by a homework deadline, with its result unseen, so more time can reopen it.",
            ),
        ),
    ]
