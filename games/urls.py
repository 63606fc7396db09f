from django.urls import path

from games.live.http import exchange
from games.views import boards, pages, play, results, rooms

urlpatterns = [
    path("", pages.home, name="home"),
    path("about/", pages.about, name="about"),
    path("play/", play.start, name="play"),
    path("rounds/<uuid:attempt_id>/", play.attempt, name="attempt"),
    path("rounds/<uuid:attempt_id>/at/<int:position>/", results.forecasts, name="forecasts"),
    path("rounds/<uuid:attempt_id>/model/", results.model_progress, name="model-progress"),
    path("rounds/<uuid:attempt_id>/result/", results.panel, name="result-panel"),
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("rooms/", rooms.create, name="open-room"),
    path("join/", rooms.find, name="find-room"),
    path("r/<str:code>/", rooms.room, name="room"),
    path("r/<str:code>/join/", rooms.join, name="join-room"),
    path("r/<str:code>/start/", rooms.start, name="start-round"),
    path("r/<str:code>/end/", rooms.end, name="end-round"),
    path("r/<str:code>/table/", rooms.overall_table, name="room-table"),
    path("live/", exchange, name="live"),
]
