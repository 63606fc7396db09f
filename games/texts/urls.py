from django.urls import path

from games.texts.views import importing, library, pages

urlpatterns = [
    path("texts/", pages.index, name="texts"),
    path("texts/import/", importing.new_import, name="new-import"),
    path("texts/write/", importing.write, name="write-passage"),
    path("texts/import/<uuid:import_id>/", importing.watch, name="import"),
    path("texts/import/<uuid:import_id>/progress/", importing.progress, name="import-progress"),
    path("texts/import/<uuid:import_id>/cancel/", importing.cancel, name="cancel-import"),
    path("texts/library/", library.progress, name="library-progress"),
    path("texts/library/add/", library.add, name="add-library"),
    path("texts/shelves/<slug:shelf_key>/<slug:language_code>/play/", pages.play_shelf, name="play-shelf"),
    path("texts/<slug:slug>/", pages.text, name="text"),
    path("texts/<slug:slug>/play/", pages.play, name="play-text"),
    path("texts/<slug:slug>/plan/", pages.plan, name="plan-from-text"),
    path("texts/<slug:slug>/save/", pages.save, name="save-text"),
    path("texts/<slug:slug>/turn/", pages.turn_page, name="turn-text-page"),
    path("texts/<slug:slug>/delete/", pages.delete, name="delete-text"),
    path("texts/<slug:slug>/<int:passage_id>/hide/", pages.hide, name="hide-passage"),
]
