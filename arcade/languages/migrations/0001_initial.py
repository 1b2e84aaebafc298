from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("withheld", models.JSONField(default=list, editable=False)),
                ("default", models.CharField(max_length=35, verbose_name="default language")),
            ],
            options={
                "verbose_name": "languages on offer",
                "verbose_name_plural": "languages on offer",
                "default_permissions": ("change",),
            },
        ),
    ]
