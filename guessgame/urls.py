from django.urls import include, path

from guessgame.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("games.urls")),
]
