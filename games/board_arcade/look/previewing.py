"""An admin page with colours, and beside them a preview of what has been typed."""

from typing import Any

from django import forms
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST

from board_arcade.web.careful_admin import CarefulAdmin
from board_arcade.web.csp import preview_policy

from .colour_form import LABELS, ROWS, colour_fields
from .colours import SCHEMES
from .current import current_look, stylesheet_url


def colour_fieldset(description: Any) -> tuple[Any, dict[str, Any]]:
    return _("Colours"), {"fields": ROWS, "description": description, "classes": ["ba-colours"]}


class PreviewingAdmin(CarefulAdmin):
    """Its `form` is a `ColourForm`. The preview is that form, posted to a frame and not saved."""

    change_form_template = "board_arcade/look/change_form.html"

    class Media:
        css = {"all": ["board_arcade/admin/look.css"]}
        js = ["board_arcade/admin/look.js"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = kwargs.get("form", self.form)
        kwargs["form"] = type(form.__name__, (form,), colour_fields())
        return super().get_form(request, obj, change, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(xframe_options_sameorigin(require_POST(self.preview)))
        return [path("preview/", view, name=self._route()), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        query = {"of": context["object_id"]} if context["object_id"] else None
        context["preview_url"] = reverse(f"{self.admin_site.name}:{self._route()}", query=query)
        return super().render_change_form(request, context, *args, **kwargs)

    def preview(self, request: HttpRequest) -> HttpResponse:
        obj = None
        if "of" in request.GET and not (
            obj := self.get_object(request, unquote(request.GET["of"]))
        ):
            raise Http404("There is nothing to preview.")
        if not (self.has_change_permission(request, obj) or self.has_add_permission(request)):
            raise PermissionDenied
        form = self.get_form(request, obj, bool(obj))(request.POST, request.FILES, instance=obj)
        problems = [(form[name].label, form.errors[name]) for name in self.previewed(form)]
        context = {
            **self.sample(form),
            "problems": problems,
            "colours": stylesheet_url(form.palette()),
            # A refused colour's swatch shows what was typed, and not the nearest that works.
            "swatches": form.palette().by_field() | form.instance.colours,
            "themes": SCHEMES,
        }
        response = render(request, "board_arcade/look/preview.html", context)
        response["Content-Security-Policy"] = preview_policy()
        return response

    def previewed(self, form: forms.BaseForm) -> list[str]:
        """The fields whose errors the preview tells of."""
        return [name for name in LABELS if name in form.errors]

    def sample(self, form: Any) -> dict[str, Any]:
        """What the preview shows besides the colours."""
        return {"look": current_look(), "is_frame": True}

    def _route(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_preview"
