from django.contrib import admin
from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html")),
    path("tags/<name>/", lambda request, name: TemplateView.as_view(template_name=f"tags/{name}.html")(request)),
    path("admin/", admin.site.urls),
]

from django.urls import include, path

urlpatterns.insert(0, path("arcade/", include("board_arcade.urls")))
