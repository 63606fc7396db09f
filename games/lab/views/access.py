"""What the lab's views open with."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from corpora.starter.ngrams import NgramsMissingError
from games.accounts.queries import current_player
from games.play.queries.attempts import open_contested_attempt

View = Callable[..., HttpResponse]


def not_mid_round(view: View) -> View:
    """For whatever predicts from typed text. It never looks at the text, which would confirm a guess."""

    @wraps(view)
    def gated(request: HttpRequest, **arguments: Any) -> HttpResponse:
        player = current_player(request)
        if attempt := player and open_contested_attempt(player.pk):
            return render(request, "lab/finish_first.html", {"attempt": attempt})
        return view(request, **arguments)

    return gated


def needs_ngrams(view: View) -> View:
    """For whatever reads `corpora.starter.ngrams`, which a server may still be building."""

    @wraps(view)
    def patient(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except NgramsMissingError:
            return render(request, "lab/preparing.html", status=HTTPStatus.SERVICE_UNAVAILABLE)

    return patient
