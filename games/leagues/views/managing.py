"""What only a league's owner can do."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.leagues.actions import entering, leagues
from games.leagues.actions.houses import move_pupils
from games.leagues.queries.entrants import entrants_of, is_others_record, names_for, pupils_to_house
from games.leagues.views.access import own_league
from games.leagues.views.forms import NameForm
from games.models import Entrant
from games.shared.explaining import explained_on


def manage(request: HttpRequest, league_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, initial={"name": league.name}, label_suffix="")
    if form.is_valid():
        with explained_on(form, "name"):
            leagues.rename_league(league, form.cleaned_data["name"])
            return redirect(league)
    everyone = list(entrants_of(league))
    names = names_for(league, everyone, league.owner_id)
    existing = [each for each in everyone if each.school_class_id or each.player_id]
    context = {
        "league": league,
        "form": form,
        "entrants": [(each, names[each.pk]) for each in existing if each.was_removed or not each.left_at],
        "is_others_record": is_others_record(league),
    }
    return render(request, "leagues/manage.html", context)


@require_POST
def remove(request: HttpRequest, league_id: int, entrant_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    entering.leave(league, get_object_or_404(league.entrants, pk=entrant_id), by_owner=True)
    return redirect("manage-league", league.pk)


@require_POST
def put_back(request: HttpRequest, league_id: int, entrant_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    entering.put_back(league, get_object_or_404(league.entrants, pk=entrant_id))
    return redirect("manage-league", league.pk)


@require_POST
def new_code(request: HttpRequest, league_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    leagues.replace_code(league)
    messages.success(request, _("The league has a new code, and the old one has stopped working."))
    return redirect(league)


@require_POST
def delete(request: HttpRequest, league_id: int) -> HttpResponse:
    leagues.delete_league(own_league(request, league_id))
    messages.success(request, _("The league has been deleted."))
    return redirect("leagues")


def houses(request: HttpRequest, league_id: int) -> HttpResponse:
    league = own_league(request, league_id)
    if not league.is_of_houses:
        raise Http404
    choices = {str(house.pk): house for house in league.entrants.order_by("pk")}
    pupils = pupils_to_house(league).select_related("player").order_by("label", "pk")
    if request.method == "POST":
        leagues.check_unfinished(league)
        chosen = {pupil.pk: choices.get(request.POST.get(f"house-{pupil.pk}", "")) for pupil in pupils}
        move_pupils(league, {pk: house.pk for pk, house in chosen.items() if house})
        return redirect(league)
    housed = dict(
        Entrant.housed.through.objects.filter(entrant__league=league).values_list("pupil", "entrant")
    )
    context = {"houses": choices.values(), "pupils": [(pupil, housed.get(pupil.pk)) for pupil in pupils]}
    return render(request, "leagues/houses.html", context | {"league": league})
