from django.urls import path

from games.arena.views import managing, pages

urlpatterns = [
    path("classes/<int:class_id>/arena/", managing.new, name="new-arena"),
    path("arenas/<int:arena_id>/", pages.page, name="arena"),
    path("arenas/<int:arena_id>/token/", pages.token, name="arena-token"),
    path("arenas/<int:arena_id>/play/<int:run_id>/", pages.play, name="play-program"),
    path("arenas/<int:arena_id>/deadline/", managing.deadline, name="arena-deadline"),
    path("arenas/<int:arena_id>/results.xlsx", managing.workbook, name="arena-workbook"),
    path("arenas/<int:arena_id>/delete/", managing.delete, name="delete-arena"),
]
