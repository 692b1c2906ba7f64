from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={
                "permissions": (
                    ("suspend_player", "Can suspend player"),
                    ("issue_link", "Can issue a sign-in link for a player"),
                ),
                "verbose_name": "player",
            },
        ),
    ]
