from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from corpora.models import Passage
from games.accounts.access import teacher
from games.leagues.actions.finals import open_final
from games.leagues.views.access import own_league
from games.shared.explaining import accepted


class FinalForm(forms.Form):
    difficulty = forms.TypedChoiceField(
        label=_("Reading age"), choices=Passage.Difficulty.choices, coerce=int
    )


@require_POST
def start(request: HttpRequest, league_id: int) -> HttpResponse:
    teacher(request)
    league = own_league(request, league_id)
    return redirect("console", open_final(league, **accepted(FinalForm(request.POST))).pk)
