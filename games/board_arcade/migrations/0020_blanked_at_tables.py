from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0019_times_in_utc")]

    operations = [
        migrations.CreateModel(
            name="BlankedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=models.CASCADE,
                        related_name="blanked_names",
                        to="board_arcade.player",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
    ]
