from django.urls import path

from games.home import installing, language, views

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("language/", language.language, name="language"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
]
