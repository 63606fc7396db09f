from typing import Any

from django.conf import settings
from django.db import migrations, models


def hold_back_what_is_hidden(apps: Any, schema_editor: Any) -> None:
    """Who hid a passage was not recorded, so in a public text it is taken not to have been published."""
    apps.get_model("corpora", "Corpus").objects.filter(is_public=True).update(was_public=True)
    hidden = apps.get_model("corpora", "Passage").objects.filter(hidden=True, corpus__is_public=True)
    hidden.update(held_back="published")


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0005_model_questions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="proposed_details",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="Its owner’s change to a public text, until the operator decides.",
            ),
        ),
        migrations.AddField(
            model_name="corpus",
            name="was_public",
            field=models.BooleanField(default=False, help_text="So strangers may have results on it."),
        ),
        migrations.AddField(
            model_name="import",
            name="digest",
            field=models.CharField(
                help_text="Of all that was sent, to know a repeat.", max_length=64, null=True
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="is_typed",
            field=models.BooleanField(default=False, help_text="If so, a refusal keeps it, to be put right."),
        ),
        migrations.AddField(
            model_name="passage",
            name="held_back",
            field=models.CharField(
                blank=True,
                choices=[
                    ("operator", "Hidden by whoever runs this site"),
                    ("published", "Hidden for as long as the text is public"),
                ],
                db_default="",
                default="",
                help_text="Why its owner cannot show it.",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="import",
            constraint=models.UniqueConstraint(fields=("owner", "digest"), name="one_import_of_a_text"),
        ),
        migrations.RunPython(hold_back_what_is_hidden, migrations.RunPython.noop),
    ]
