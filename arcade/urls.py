from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from . import views
from .sign_ins import limited

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    path("health/", views.health),
    path("admin/login/", limited(admin.site.login)),
    path("admin/", admin.site.urls),
    path("sign-in/", limited(LoginView.as_view()), name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("language/", set_language, name="set_language"),
    path("example/", views.example, name="example"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("", include("board_arcade.urls")),
]
