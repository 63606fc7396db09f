from django.urls import path

from games.live.http import exchange
from games.views import boards, challenges, daily, pages, play, progress, results, rooms

urlpatterns = [
    path("", pages.home, name="home"),
    path("about/", pages.about, name="about"),
    path("play/", play.start, name="play"),
    path("rounds/<uuid:attempt_id>/", play.attempt, name="attempt"),
    path("rounds/<uuid:attempt_id>/at/<int:position>/", results.forecasts, name="forecasts"),
    path("rounds/<uuid:attempt_id>/model/", results.model_progress, name="model-progress"),
    path("rounds/<uuid:attempt_id>/result/", results.panel, name="result-panel"),
    path("rounds/<uuid:attempt_id>/skip/", play.skip_rest, name="skip"),
    path("rounds/<uuid:attempt_id>/known/", play.know_passage, name="know-passage"),
    path("c/<slug:code>/", challenges.challenge, name="challenge"),
    path("daily/", daily.daily, name="daily"),
    path("daily/play/", daily.play, name="play-daily"),
    path("daily/archive/", daily.past, name="daily-archive"),
    path("daily/<int:number>/", daily.daily, name="daily"),
    path("daily/<int:number>/play/", daily.play, name="play-daily"),
    path("me/", progress.progress, name="progress"),
    path("english/", boards.english, name="english"),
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
