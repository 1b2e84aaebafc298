from django.urls import path, re_path

from . import views

HEX = "[0-9a-f]"

urlpatterns = [
    re_path(rf"^colours/(?P<digits>{HEX}{{96}})\.css$", views.colours, name="colours"),
    re_path(
        rf"^initial/(?P<ground>{HEX}{{6}})-(?P<ink>{HEX}{{6}})-(?P<initial>\w?)\.svg$",
        views.initial,
        name="initial",
    ),
    path("poster/<slug:digest>-<slug:page>.jpg", views.poster, name="poster"),
    path("<slug:kind>/<slug:digest>.png", views.picture, name="look-picture"),
]
