"""The one admin page for the arcade's name, pictures, colours and footer."""

from base64 import b64encode
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from board_arcade.catalog.admin.translating import TranslatedAdmin, TranslatedForm
from board_arcade.web.one_row_admin import OneRowAdmin
from board_arcade.web.pictures import PictureField, ask_for_pictures_again

from . import uploads
from .colour_form import ColourForm
from .footer import validate_links
from .models import Look, LookPicture, Shown
from .previewing import PreviewingAdmin, colour_fieldset

# Each field for an upload, with the kinds of picture that are made from it.
UPLOADS = {"logo": ("logo", "large_logo"), "dark_logo": ("dark_logo",), "icon": ("icon",)}
PICTURES_HELP = _("Each is a PNG, JPEG, WebP or GIF of up to 20 MB, and keeps its transparency.")
COLOURS_HELP = _(
    "Visitors see the light or the dark colours, as their device is set. The accent colours "
    "buttons and links. A field that you leave empty gets a colour that fits the others."
)


class LookForm(ColourForm, TranslatedForm):
    logo = PictureField(
        uploads.logo,
        label=_("Logo"),
        help_text=_("A wide one replaces the name in the header. Any other stands beside it."),
    )
    dark_logo = PictureField(
        uploads.dark_logo,
        label=_("Logo on dark"),
        help_text=_("Only needed if the logo cannot be seen on the dark page."),
    )
    icon = PictureField(
        uploads.icon,
        label=_("Icon"),
        help_text=_(
            "A square picture for the browser's tab. Without one, the name's initial is used."
        ),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    remove_dark_logo = forms.BooleanField(label=_("Remove the logo on dark"), required=False)
    remove_icon = forms.BooleanField(label=_("Remove the icon"), required=False)

    def clean(self) -> None:
        super().clean()
        translated = [field for field, (_code, name) in self.translated.items() if name == "links"]
        for field in ["links", *translated]:
            try:
                validate_links(self.cleaned_data.get(field, ""))
            except ValidationError as error:
                self.add_error(field, error)
        pictures = {**self.instance.pictures, **self.changed_pictures()}
        if pictures.get("dark_logo") and not pictures.get("logo") and "logo" not in self.errors:
            problem = _("A logo on dark needs a main logo too. Add one, or do without this one.")
            self.add_error("dark_logo", problem)

    def changed_pictures(self) -> dict[str, uploads.Encoded | None]:
        """Each kind of picture that is replaced, or with None removed."""
        changes: dict[str, uploads.Encoded | None] = {}
        for field, kinds in UPLOADS.items():
            if self.cleaned_data.get(f"remove_{field}"):
                changes |= dict.fromkeys(kinds)
            changes |= self.cleaned_data.get(field) or {}
        return changes


class LookAdmin(OneRowAdmin, PreviewingAdmin, TranslatedAdmin):
    form = LookForm
    translated_fields = ("name", "links")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        stored = obj.pictures if obj else {}
        pictures = [(name, f"remove_{name}") if name in stored else name for name in UPLOADS]
        return [
            (None, {"fields": ["name"]}),
            (_("Pictures"), {"fields": pictures, "description": PICTURES_HELP}),
            colour_fieldset(COLOURS_HELP),
            (_("Footer"), {"fields": ["links"]}),
            *self.language_fieldsets(obj),
        ]

    def save_model(self, request: HttpRequest, obj: Look, form: Any, change: bool) -> None:
        for kind, picture in form.changed_pictures().items():
            if picture:
                LookPicture(kind, picture.png).save()
                obj.pictures[kind] = picture.summary()
            else:
                LookPicture.objects.filter(kind=kind).delete()
                obj.pictures.pop(kind, None)
        obj.save()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # Not in the form itself, since a preview shows the pictures whatever else is wrong.
        ask_for_pictures_again(context["adminform"].form)
        return super().render_change_form(request, context, *args, **kwargs)

    def previewed(self, form: forms.BaseForm) -> list[str]:
        return [name for name in form.errors if name in form.fields]

    def sample(self, form: Any) -> dict[str, Any]:
        form.instance.unsaved_pictures = {
            kind: picture and Shown(_as_address(picture.png), *picture.size)
            for kind, picture in form.changed_pictures().items()
        }
        return {"look": form.instance}


def _as_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
