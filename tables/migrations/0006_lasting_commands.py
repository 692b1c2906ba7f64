from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_passing(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    commands = apps.get_model("tables", "AppliedCommand").objects
    passing = models.Q(chat=True) | models.Q(events="[]")
    commands.using(schema_editor.connection.alias).filter(passing).update(lasting=False)


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_verdict_edition")]

    operations = [
        migrations.AddField("appliedcommand", "lasting", models.BooleanField(default=True)),
        migrations.AddIndex(
            "appliedcommand",
            models.Index(
                fields=["created_at"], condition=models.Q(lasting=False), name="passing_by_age"
            ),
        ),
        migrations.RunPython(mark_passing, migrations.RunPython.noop),
    ]
