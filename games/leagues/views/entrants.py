"""Entering by a code and leaving, and a teacher's view of their own pupils."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.access import known_player, teacher
from games.accounts.actions import player_or_new_guest
from games.accounts.queries import current_player
from games.accounts.tokens import bare_code
from games.leagues.actions import entering
from games.leagues.actions.closing import caught_up
from games.leagues.actions.leagues import check_unfinished
from games.leagues.queries.entrants import kept_by, leagues_of, name_of
from games.leagues.queries.members import labelled_members
from games.leagues.views.access import visible_league
from games.leagues.views.forms import EntryForm, HeldRoundForm
from games.models import Entrant, League
from games.play.queries.strangers import hidden_from, is_pupil
from games.shared.explaining import accepted
from games.shared.lookups import found


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if league := _with_code(typed):
        return redirect("enter-league", league.code)
    return render(request, "leagues/no_such_code.html", {"typed": typed[:20]})


def enter(request: HttpRequest, code: str) -> HttpResponse:
    league, viewer = _with_code(code), current_player(request)
    if league is None:
        return render(request, "leagues/no_such_code.html", status=404)
    league = caught_up(league)
    is_inside = viewer is not None and leagues_of(viewer.pk).filter(pk=league.pk).exists()
    context = {"league": league, "is_inside": is_inside}
    if league.is_among_friends:
        if viewer and kept_by(viewer.pk).filter(league=league).exists():
            return redirect(league)
        if hidden_from(request.user.pk, [league.owner_id]):
            return render(request, "leagues/for_classmates.html", status=403)
        if request.method == "POST":
            check_unfinished(league)
            entering.enter_player(league, player_or_new_guest(request))
            return redirect(league)
        return render(request, "leagues/enter.html", context | {"is_pupil": is_pupil(request.user.pk)})
    if request.method == "POST":
        entering.enter_class(league, accepted(EntryForm(request.POST, teacher(request)))["school_class"])
        return redirect(league)
    entered = league.entrants.filter(left_at=None, school_class__isnull=False).values("school_class")
    classes = viewer.taught_classes.exclude(pk__in=entered).order_by("-pk") if viewer else []
    return render(request, "leagues/enter.html", context | {"classes": classes})


@require_POST
def leave(request: HttpRequest, league_id: int, entrant_id: int) -> HttpResponse:
    league, entrant = _kept(request, league_id, entrant_id)
    entering.leave(league, entrant)
    # Translators: The name is a class’s or a person’s.
    news = _("{name} has left {league}.")
    messages.success(request, news.format(name=name_of(league, entrant), league=league.name))
    return redirect("leagues")


@require_safe
def pupils(request: HttpRequest, league_id: int, entrant_id: int) -> HttpResponse:
    league, entrant = _taught(request, league_id, entrant_id)
    context = {"league": league, "entrant": entrant, "name": name_of(league, entrant)}
    return render(request, "leagues/pupils.html", context | {"rows": labelled_members(league, entrant)})


@require_POST
def clear(request: HttpRequest, league_id: int, entrant_id: int) -> HttpResponse:
    league, entrant = _taught(request, league_id, entrant_id)
    entering.clear_for_league(league, entrant, accepted(HeldRoundForm(request.POST))["attempt"])
    messages.success(request, _("That round now counts in this league."))
    return redirect("league-pupils", league.pk, entrant.pk)


def _with_code(typed: str) -> League | None:
    return League.objects.exclude(kind=League.Kind.HOUSES).filter(code=bare_code(typed)).first()


def _kept(request: HttpRequest, league_id: int, entrant_id: int) -> tuple[League, Entrant]:
    league = visible_league(request, league_id)
    return league, get_object_or_404(kept_by(known_player(request).pk), league=league, pk=entrant_id)


def _taught(request: HttpRequest, league_id: int, entrant_id: int) -> tuple[League, Entrant]:
    league, entrant = _kept(request, league_id, entrant_id)
    found(entrant.school_class_id)
    return league, entrant
