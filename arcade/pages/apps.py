from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PagesConfig(AppConfig):
    # The package has one name in a checkout and another in the wheel.
    name = __name__.rpartition(".")[0]
    label = "arcade_pages"
    verbose_name = _("Pages")
    default_auto_field = "django.db.models.AutoField"
