from django.urls import path

from games.home import installing, views

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
]
