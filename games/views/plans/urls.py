from django.urls import path

from games.views import homework_round
from games.views.plans import pages

urlpatterns = [
    path("plans/", pages.create, name="new-competition"),
    path("plans/<int:competition_id>/", pages.competition, name="competition"),
    path("plans/<int:competition_id>/start/", pages.run, {"rehearsal": False}, "start-lesson"),
    path("plans/<int:competition_id>/rehearse/", pages.run, {"rehearsal": True}, "rehearse"),
    path("plans/<int:competition_id>/describe/", pages.describe, name="describe-competition"),
    path("plans/<int:competition_id>/copy/", pages.copy, name="copy-competition"),
    path("plans/<int:competition_id>/delete/", pages.delete, name="delete-competition"),
    path("plans/<int:competition_id>/add/", pages.add_stage, name="add-stage"),
    path("stages/<int:stage_id>/change/", pages.change_stage, name="change-stage"),
    path("stages/<int:stage_id>/swap/", pages.swap_passage, name="swap-passage"),
    path("stages/<int:stage_id>/move/", pages.move_stage, name="move-stage"),
    path("stages/<int:stage_id>/remove/", pages.remove_stage, name="remove-stage"),
    path("rounds/<uuid:attempt_id>/stop/", homework_round.see_result, name="see-homework-result"),
]
