"""The account pages that touch a player's games: signing in over a guest, downloading and deleting."""

import json

from django.contrib import messages
from django.core import signing
from django.core.serializers.json import DjangoJSONEncoder
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts import actions, sessions
from games.accounts.access import known_player
from games.accounts.arriving import onward, show_recovery_code
from games.accounts.forms import WRONG_CODE, CardForm, ConfirmForm, RecoveryForm, SignInForm
from games.accounts.models import Player
from games.accounts.names import name_key
from games.accounts.queries import current_account, current_guest, current_player
from games.lms.queries.personal import is_someone_else
from games.people.actions.merging import absorb_guest, delete_own_data
from games.people.personal_data import history_of, personal_data
from games.rooms.queries.holders import has_school_work
from games.shared import downloads

_AWAITED_ACCOUNT = "awaited_account"
_SECONDS_TO_ANSWER = 600


def sign_in(request: HttpRequest) -> HttpResponse:
    if current_account(request):
        # Not onward: a page that turned this account away would only send it back here.
        return redirect("account")
    form = SignInForm(request)
    if form.is_valid():
        return _arrive(request, form.player, form.cleaned_data["name"])
    return render(request, "people/sign_in.html", {"form": form})


def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid():
        if code := actions.recover(form.player, form.cleaned_data["new_password"]):
            show_recovery_code(request, _("Your password is changed, and your old code is used up."), code)
            return _arrive(request, form.player, form.cleaned_data["name"])
        form.add_error(None, WRONG_CODE)
    return render(request, "people/recover.html", {"form": form})


def bring_history(request: HttpRequest) -> HttpResponse:
    """The guest stays a guest until they answer, so that wandering off loses nothing."""
    if current_account(request):
        return onward(request)
    guest, account = current_guest(request), _awaited_account(request)
    if guest is None or account is None:
        messages.info(request, _("Please sign in again. Nothing has been lost."))
        return redirect(reverse("sign-in", query=request.GET))
    if (answer := request.POST.get("history")) in ("bring", "leave"):
        absorb_guest(guest.pk, account.pk, bring_history=answer == "bring")
        sessions.start_session(request, account)
        return onward(request)
    return render(request, "people/bring.html", {"account": account, "history": history_of(guest.pk)})


@require_POST
def choose_ghost(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if (choice := request.POST.get("ghost")) in ("on", "off"):
        actions.allow_ghost(player, choice == "on")
    return redirect(reverse("account", fragment="ghosts"))


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    data = json.dumps(personal_data(known_player(request)), cls=DjangoJSONEncoder, ensure_ascii=False)
    return downloads.download(data.encode(), "Shannon game", "json")  # Not translated.


def delete(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect("home")
    form = _proof_of(request, player)
    if request.method == "POST" and (form is None or form.is_valid()):
        delete_own_data(player)
        sessions.end_session(request)
        messages.success(request, _("Your data is deleted."))
        return redirect("home")
    context = {"form": form, "history": history_of(player.pk), "has_school_work": has_school_work(player)}
    return render(request, "people/delete.html", context)


def _proof_of(request: HttpRequest, player: Player) -> Form | None:
    """A guest has nothing to prove who they are with."""
    if player.has_card:
        return CardForm(request)
    return None if player.is_guest else ConfirmForm(request)


def _arrive(request: HttpRequest, account: Player, typed_name: str) -> HttpResponse:
    if name_key(typed_name) != account.name_key:
        messages.info(
            request, _("The site’s operator has changed your name to {name}.").format(name=account.name)
        )
    # A card's player stays as it is: the card brings it back, and on a shared device it is someone else's.
    if (guest := current_guest(request)) and not (guest.has_card or is_someone_else(guest, account)):
        if history_of(guest.pk):
            request.session[_AWAITED_ACCOUNT] = signing.dumps([account.pk, account.get_session_auth_hash()])
            return redirect(reverse("bring-history", query=request.GET))
        absorb_guest(guest.pk, account.pk, bring_history=True)
    sessions.start_session(request, account)
    return onward(request, otherwise="teach") if account.may_teach else onward(request)


def _awaited_account(request: HttpRequest) -> Player | None:
    """The account whose password this guest has just given, unless it has changed since."""
    try:
        pk, auth_hash = signing.loads(request.session.get(_AWAITED_ACCOUNT, ""), max_age=_SECONDS_TO_ANSWER)
    except signing.BadSignature:
        return None
    account = Player.objects.filter(pk=pk).first()
    return account if account and account.get_session_auth_hash() == auth_hash else None
