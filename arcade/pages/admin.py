import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.flatpages.models import FlatPage
from django.contrib.sites.models import Site
from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.web.careful_admin import CarefulAdmin
from board_arcade.web.markdown import MAX_LENGTH, MarkdownField

from .models import Page, Translation
from .views import ADDRESS

admin.site.unregister([FlatPage, Site])


class TextField(MarkdownField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"class": "vLargeTextField", "rows": 20, "dir": "auto"})
        super().__init__(label=_("Text"), max_length=MAX_LENGTH, widget=widget, **options)


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    url = forms.CharField(
        label=_("Address"),
        # Two slashes may be added, and the column holds 100 characters.
        max_length=98,
        help_text=_(
            "Such as /privacy/. To link to it from every page, add it to the footer under Look."
        ),
    )
    content = TextField(
        help_text=_(
            "Write in Markdown: # Heading, **bold**, [a link](/privacy/). Those who read a "
            "language that has no translation below get this text."
        )
    )

    def clean_url(self) -> str:
        address = re.sub("/+", "/", f"/{self.cleaned_data['url'].lower()}/")
        if not ADDRESS.fullmatch(address) or len(address) > 100:
            problem = gettext("Write an address like /privacy/, with letters, digits and hyphens.")
        elif _is_the_sites(address):
            problem = gettext("The site already uses %(address)s. Choose another address.")
        elif Page.objects.filter(url=address).exclude(pk=self.instance.pk).exists():
            problem = gettext("Another page is at %(address)s. Choose another address.")
        else:
            return address
        raise forms.ValidationError(problem, params={"address": address})


def _is_the_sites(address: str) -> bool:
    is_routed = is_valid_path(address) or is_valid_path(address.removesuffix("/"))
    return bool(is_routed) or address.startswith("/static/")


class TranslationForm(forms.ModelForm):  # type: ignore[type-arg]
    language = forms.ChoiceField(label=_("Language"))
    content = TextField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A language that has left the settings keeps its text.
        stored = {self.instance.language: self.instance.language}
        choices = {**stored, "": "—", **dict(settings.LANGUAGES)}
        self.fields["language"].choices = choices  # type: ignore[attr-defined]


class TranslationInline(admin.StackedInline):  # type: ignore[type-arg]
    model = Translation
    form = TranslationForm
    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.get_model_admin(Page).has_view_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        pages = self.admin_site.get_model_admin(Page)
        return pages.has_change_permission(request) if obj else pages.has_add_permission(request)

    has_add_permission = has_delete_permission = has_change_permission


@admin.register(Page)
class PageAdmin(CarefulAdmin):
    form = PageForm
    fields = ["title", "url", "content"]
    list_display = ["title", "url"]
    inlines = [TranslationInline]

    def view_on_site(self, page: Page) -> str:
        # Django's own link would lead to the Site's domain, example.com.
        return page.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        obj.sites.add(settings.SITE_ID)
