"""Shannon's curve, played alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.accounts.actions import player_or_new_guest
from games.rooms.actions.trials import TRIALS_A_SITTING, start_or_resume_trials
from games.rooms.queries.curve import Curve, open_trials, own_curve


@require_http_methods(["GET", "HEAD", "POST"])
def curve(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(start_or_resume_trials(player_or_new_guest(request)))
    player_id = request.user.pk
    context = {
        "curve": own_curve(player_id) if player_id else Curve([]),
        "unfinished": player_id and open_trials(player_id),
        "trials_a_sitting": TRIALS_A_SITTING,
    }
    return render(request, "lab/curve.html", context)
