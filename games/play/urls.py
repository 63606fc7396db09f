from django.urls import path

from games.play.views import challenges, playing, results

urlpatterns = [
    path("play/", playing.start, name="play"),
    path("rounds/<uuid:attempt_id>/at/<int:position>/", results.forecasts, name="forecasts"),
    path("rounds/<uuid:attempt_id>/model/", results.model_progress, name="model-progress"),
    path("rounds/<uuid:attempt_id>/skip/", playing.skip_rest, name="skip"),
    path("rounds/<uuid:attempt_id>/known/", playing.know_passage, name="know-passage"),
    path("c/<slug:code>/", challenges.challenge, name="challenge"),
]
