from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0003_split_counters"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedSlug",
            fields=[
                ("slug", models.SlugField(primary_key=True, serialize=False)),
                ("listing", models.UUIDField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
