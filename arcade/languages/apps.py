from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LanguagesConfig(AppConfig):
    # The package has one name in a checkout and another in the wheel.
    name = __name__.rpartition(".")[0]
    label = "arcade_languages"
    verbose_name = _("Languages")
    default_auto_field = "django.db.models.AutoField"
