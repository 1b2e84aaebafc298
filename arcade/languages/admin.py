from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.web.one_row_admin import OneRowAdmin

from .memory import memory
from .models import Offer, translated_languages


def _all_languages() -> list[tuple[str, str]]:
    return list(translated_languages().items())


class OfferForm(forms.ModelForm):  # type: ignore[type-arg]
    offered = forms.MultipleChoiceField(
        label=_("On offer"),
        choices=_all_languages,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Offer at least one language.")},
        help_text=_(
            "Visitors read only these, in frames and in this admin too. "
            "A language is listed once the arcade is translated into it."
        ),
    )
    default = forms.ChoiceField(
        label=_("Default language"),
        choices=_all_languages,
        help_text=_("For a visitor whose browser asks for none of those on offer."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(offered=list(self.instance.languages), default=self.instance.fallback)

    def clean(self) -> None:
        offered, default = self.cleaned_data.get("offered"), self.cleaned_data.get("default")
        if offered and default and default not in offered:
            self.add_error("default", gettext("The default language has to be on offer."))
        elif offered:
            self.instance.withheld = [
                code for code, _name in _all_languages() if code not in offered
            ]


@admin.register(Offer)
class OfferAdmin(OneRowAdmin):
    form = OfferForm
    fields = ["offered", "default"]

    def save_model(self, request: HttpRequest, obj: Offer, form: Any, change: bool) -> None:
        obj.save()
        memory.offer = obj
