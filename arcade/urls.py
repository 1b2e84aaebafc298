from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from . import views
from .sign_ins import limited

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    # `health_first` answers it. This entry redirects /health, and keeps a plain page off it.
    path("health/", views.health),
    path("admin/login/", limited(admin.site.login)),
    # The admin's own page would check the old password without a limit.
    path(
        "admin/password_change/",
        admin.site.admin_view(RedirectView.as_view(pattern_name="password_change")),
    ),
    path("admin/", admin.site.urls),
    path("", include(f"{__package__}.accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("example/", views.example, name="example"),
    path("robots.txt", views.robots),
    path("", include("board_arcade.urls")),
]
