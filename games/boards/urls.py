from django.urls import path

from games.boards import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/play/", views.play_daily, name="play-daily"),
    path("daily/archive/", views.past_dailies, name="daily-archive"),
    path("daily/<int:number>/", views.daily, name="daily"),
    path("daily/<int:number>/play/", views.play_daily, name="play-daily"),
    path("me/", views.progress, name="progress"),
    path("english/", views.english, name="english"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
