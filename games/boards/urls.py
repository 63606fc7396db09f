from django.urls import path

from games.boards.views import daily, leaderboards, progress

urlpatterns = [
    path("daily/", daily.daily, name="daily"),
    path("daily/play/", daily.play, name="play-daily"),
    path("daily/archive/", daily.past, name="daily-archive"),
    path("daily/<int:number>/", daily.daily, name="daily"),
    path("daily/<int:number>/play/", daily.play, name="play-daily"),
    path("me/", progress.progress, name="progress"),
    path("english/", leaderboards.english, name="english"),
    path("leaderboard/", leaderboards.leaderboard, name="leaderboard"),
]
