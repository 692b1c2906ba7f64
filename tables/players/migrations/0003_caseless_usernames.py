from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from tables.players.usernames import validate_username
from tables.typed.characters import caseless


def fold_usernames(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    registered = list(players.exclude(username=None).only("username"))
    for player in registered:
        player.caseless_username = caseless(player.username or "")
    players.bulk_update(registered, ["caseless_username"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_translated_names")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="caseless_username",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                blank=True,
                error_messages={"unique": "Someone already has that username."},
                max_length=40,
                null=True,
                unique=True,
                validators=[validate_username],
            ),
        ),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
    ]
