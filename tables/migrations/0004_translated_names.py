from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_habits_as_keys"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="table",
            options={"default_permissions": ("view", "change"), "verbose_name": "table"},
        ),
    ]
