"""The account pages that need nothing from the games. The rest are in games/people/views/account.py."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import actions, sessions
from games.accounts.arriving import onward, show_recovery_code
from games.accounts.forms import NAME_TAKEN, ConfirmForm, PasswordForm, RegisterForm
from games.accounts.models import Invitation, Player
from games.accounts.queries import current_account, current_guest, open_invitations
from games.shared import rations
from games.shared.explaining import explained_on


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return render(request, "accounts/account.html")


def register(request: HttpRequest) -> HttpResponse:
    if current_account(request):
        return onward(request)
    form = RegisterForm(request)
    if form.is_valid():
        with explained_on(form):
            rations.ACCOUNTS.take(request, request.user.pk)
    if form.is_valid():
        guest = current_guest(request)
        # A copy, so that a refusal leaves the page showing the guest as they were.
        player = Player.objects.get(pk=guest.pk) if guest else Player()
        if code := actions.register(player, form.cleaned_data["name"], form.cleaned_data["password"]):
            sessions.start_session(request, player)
            show_recovery_code(request, _("Your account is ready."), code)
            return onward(request)
        form.add_error("name", NAME_TAKEN)
    return render(request, "accounts/register.html", {"form": form})


def change_password(request: HttpRequest) -> HttpResponse:
    if not current_account(request):
        return redirect_to_login(request.path)
    form = PasswordForm(request)
    if form.is_valid():
        actions.change_password(form.player, form.cleaned_data["new_password"])
        sessions.start_session(request, form.player)
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


def new_recovery_code(request: HttpRequest) -> HttpResponse:
    if not current_account(request):
        return redirect_to_login(request.path)
    form = ConfirmForm(request)
    if form.is_valid() and (code := actions.replace_recovery_code(form.player)):
        show_recovery_code(request, _("Your old code no longer works."), code)
        return redirect("account")
    return render(request, "accounts/new_code.html", {"form": form})


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    player = current_account(request)
    found = open_invitations(token).first()
    if request.method == "POST" and found and player and actions.accept_invitation(token, player):
        messages.success(request, _("Invitation accepted."))
        return redirect("teach" if found.role == Invitation.Role.TEACHER else "account")
    context = {"invitation": found, "player": player}
    return render(request, "accounts/invitation.html", context, status=200 if found else 404)
