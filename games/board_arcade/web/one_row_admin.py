"""An admin for settings that are kept in one row."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from .careful_admin import CarefulAdmin


class OneRowAdmin(CarefulAdmin):
    """One form, whether or not its row has been saved yet. The row's id is the model's default."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        route = f"{self.admin_site.name}:{self.opts.app_label}_{self.opts.model_name}_change"
        return redirect(route, self.model().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        unsaved = self.model()
        return (self.model.objects.first() or unsaved) if object_id == str(unsaved.pk) else None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        page = {**context, "title": capfirst(self.opts.verbose_name), "subtitle": None}
        return super().render_change_form(request, page, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        """Django's own message would name the row, as if it were one of many."""
        self.message_user(request, _("Your changes were saved successfully."), messages.SUCCESS)
        return self.changelist_view(request)
