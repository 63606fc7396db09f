from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corpora", "0013_plays_of_a_machine")]

    operations = [
        migrations.AddField(
            model_name="import",
            name="refusal",
            field=models.JSONField(help_text="The message, as a sentence and its data.", null=True),
        ),
    ]
