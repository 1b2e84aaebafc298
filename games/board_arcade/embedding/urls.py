from django.urls import path

from . import views

urlpatterns = [path("embed/<slug:slug>/", views.embed, name="embed")]
