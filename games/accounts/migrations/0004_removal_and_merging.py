import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_player_is_teacher_alter_invitation_role_schoolclass_and_more"),
    ]

    operations = [
        migrations.AddField(
            model_name="pupil",
            name="absences",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=django.contrib.postgres.fields.ArrayField(
                    base_field=models.DateTimeField(), size=2
                ),
                blank=True,
                default=list,
                help_text="From each removal that was undone, to its undoing.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="pupil",
            name="joined_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="pupil",
            name="merged_into",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="merged",
                to="accounts.pupil",
            ),
        ),
        migrations.AddField(
            model_name="pupil",
            name="removed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pupil",
            name="student_id",
            field=models.CharField(blank=True, help_text="The school's own.", max_length=64),
        ),
    ]
