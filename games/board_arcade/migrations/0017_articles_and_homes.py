from django.db import migrations, models

import board_arcade.web.links


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0016_search_phrases"),
    ]

    operations = [
        migrations.AddField(
            model_name="listing",
            name="article",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Markdown, shown below the game. It can have up to 20,000 characters.",
                max_length=20000,
                verbose_name="article",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="home",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The address where this game lives, if not on the arcade's own page.",
                max_length=300,
                validators=[board_arcade.web.links.validate_address],
                verbose_name="game's home",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="search_title",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The page's title in search results and link previews, if not the title.",
                max_length=100,
                verbose_name="search title",
            ),
        ),
    ]
