from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corpora", "0006_moderation")]

    operations = [
        migrations.RemoveField("modelworker", "id"),
        migrations.AddField(
            "modelworker",
            "machine",
            models.CharField(default="gpt2", max_length=32, primary_key=True, serialize=False),
            preserve_default=False,
        ),
        migrations.AlterField(
            "passage",
            "model_requested_at",
            models.DateTimeField(help_text="When a model's play was last wanted.", null=True),
        ),
    ]
