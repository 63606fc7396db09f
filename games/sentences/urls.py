from django.urls import path

from games.sentences import views

urlpatterns = [
    path("sentences/", views.write, name="set-sentence"),
    path("s/<slug:code>/", views.sentence_page, name="sentence"),
    path("s/<slug:code>/standings/", views.standings, name="sentence-standings"),
    path("s/<slug:code>/remove/", views.remove, name="remove-sentence"),
]
