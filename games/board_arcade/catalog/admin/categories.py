from typing import Any

from django.http import HttpRequest

from .translating import TranslatedAdmin


class CategoryAdmin(TranslatedAdmin):
    """Edits categories under the permissions on listings, so an editor needs no others."""

    translated_fields = ("name",)
    list_display = ["name", "slug", "order"]
    list_editable = ["order"]
    prepopulated_fields = {"slug": ["name"]}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        languages = [] if self.is_read_only(request, obj) else self.language_fieldsets(obj)
        return [(None, {"fields": ["name", "slug", "order"]}), *languages]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_view = request.user.has_perm("board_arcade.view_listing")
        return may_view or self.has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("board_arcade.add_listing")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("board_arcade.change_listing")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("board_arcade.delete_listing")
