from django.contrib.auth.views import LoginView
from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html")),
    path("door/", LoginView.as_view()),
    path("club/fun/", include("board_arcade.urls")),
]
