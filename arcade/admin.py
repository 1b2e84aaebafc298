"""Django's own admins of users and groups, with the checks that the app's admins have."""

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from board_arcade.web.careful_admin import CarefulAdmin

from .accounts.signing_in import AnyCase

admin.site.unregister([User, Group])


class AdminSignInForm(AnyCase, AdminAuthenticationForm):
    pass


admin.site.login_form = AdminSignInForm


@admin.register(User)
class CarefulUserAdmin(CarefulAdmin, UserAdmin):  # type: ignore[type-arg]
    # A new user has another form, and a deleted one may have asked to be forgotten.
    offers_deleted_as_new = False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Superusers delete themselves on the account page, which keeps the last one."""
        is_themselves = obj is not None and obj.is_superuser and obj == request.user
        return not is_themselves and super().has_delete_permission(request, obj)


@admin.register(Group)
class CarefulGroupAdmin(CarefulAdmin, GroupAdmin):
    pass
