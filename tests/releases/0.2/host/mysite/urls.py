from django.contrib import admin
from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html")),
    path("admin/", admin.site.urls),
]

# django-host.md
from django.urls import include, path

urlpatterns.insert(0, path("arcade/", include("board_arcade.urls")))

# cup.md
from cup.views import cup_page

urlpatterns += [path("cup/<slug:cup>/", cup_page)]
