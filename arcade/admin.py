"""Django's own admins of users and groups, with the checks that the app's admins have."""

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User

from board_arcade.web.careful_admin import CarefulAdmin

from .accounts.signing_in import AnyCase

admin.site.unregister([User, Group])


class AdminSignInForm(AnyCase, AdminAuthenticationForm):
    pass


admin.site.login_form = AdminSignInForm


@admin.register(User)
class CarefulUserAdmin(CarefulAdmin, UserAdmin):  # type: ignore[type-arg]
    pass


@admin.register(Group)
class CarefulGroupAdmin(CarefulAdmin, GroupAdmin):
    pass
