from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.web.careful_admin import CarefulAdmin

from .memory import memory
from .models import Offer


def _all_languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


class OfferForm(forms.ModelForm):  # type: ignore[type-arg]
    offered = forms.MultipleChoiceField(
        label=_("On offer"),
        choices=_all_languages,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Offer at least one language.")},
        help_text=_("Visitors read only these, in frames and in this admin too."),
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
class OfferAdmin(CarefulAdmin):
    """One form, whether or not its row has been saved yet."""

    form = OfferForm
    fields = ["offered", "default"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:arcade_languages_offer_change", Offer().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return (Offer.objects.first() or Offer()) if object_id == str(Offer().pk) else None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        page = {**context, "title": _("Languages on offer"), "subtitle": None}
        return super().render_change_form(request, page, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Offer, form: Any, change: bool) -> None:
        obj.save()
        memory.offer = obj
