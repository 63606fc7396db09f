from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corpora", "0012_two_models")]

    operations = [
        migrations.AddIndex(
            model_name="machineplay",
            index=models.Index(fields=["machine", "passage"], name="plays_of_a_machine"),
        ),
    ]
