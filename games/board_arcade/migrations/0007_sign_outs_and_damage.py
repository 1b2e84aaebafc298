from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0006_exact_text_on_mysql"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=32)),
                ("at", models.FloatField(db_index=True, help_text="Seconds since the Unix epoch.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="table",
            name="damage",
            field=models.CharField(
                blank=True, db_default="", max_length=300, verbose_name="damage"
            ),
        ),
    ]
