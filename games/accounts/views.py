"""The account pages that need nothing from the games. The rest are in games/people/views/account.py."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import actions, sessions
from games.accounts.arriving import onward, show_recovery_code
from games.accounts.forms import (
    NAME_TAKEN,
    ConfirmForm,
    NewTeacherForm,
    PasswordForm,
    RegisterForm,
    TeacherForm,
)
from games.accounts.models import Player
from games.accounts.queries import (
    current_account,
    current_guest,
    current_player,
    has_place_in_a_class,
    open_invitations,
    site_settings,
)
from games.shared import rations
from games.shared.explaining import explained_on

_ACCEPTED_INVITATION = "accepted_invitation"


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return render(request, "accounts/account.html")


def register(request: HttpRequest) -> HttpResponse:
    if current_account(request):
        return onward(request)
    form = RegisterForm(request)
    if _new_account(request, form):
        return onward(request)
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
    """A newcomer makes their account and accepts in one step."""
    found, account = open_invitations(token).first(), current_account(request)
    if found is None and request.session.get(_ACCEPTED_INVITATION) == token:  # They have gone Back.
        return redirect("teach")
    is_a_pupils_device = has_place_in_a_class(current_guest(request))
    form = None if account else RegisterForm(request)
    is_open = found is not None and found.is_open_to(account)
    if request.method == "POST" and found and is_open and not is_a_pupils_device:
        player = _new_account(request, form) if form else account
        if player and actions.accept_invitation(token, player):
            request.session[_ACCEPTED_INVITATION] = token
            return redirect(found.school_class or "teach")
    context = {
        "invitation": found,
        "is_open": is_open,
        "form": form,
        "is_a_pupils_device": is_a_pupils_device,
    }
    return render(request, "accounts/invitation.html", context, status=200 if found else 404)


def sign_up_to_teach(request: HttpRequest) -> HttpResponse:
    account = current_account(request)
    if not site_settings().teachers_may_sign_up or (account and account.may_teach):
        return redirect("teach")
    is_a_pupils_device = has_place_in_a_class(current_player(request))
    form = TeacherForm(request) if account else NewTeacherForm(request)
    is_meant = not is_a_pupils_device and form.is_valid()
    if is_meant and (player := account or _new_account(request, form)):
        actions.make_teacher(player)
        return redirect("teach")
    context = {"form": form, "is_a_pupils_device": is_a_pupils_device}
    return render(request, "accounts/sign_up_to_teach.html", context)


def _new_account(request: HttpRequest, form: Form) -> Player | None:
    """Signed in, with a guest's history. If there is none, the form says why."""
    if form.is_valid():
        with explained_on(form):
            rations.ACCOUNTS.take(request, request.user.pk)
    if not form.is_valid():
        return None
    guest = current_guest(request)
    # A copy, so that a refusal leaves the page showing the guest as they were.
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    if not (code := actions.register(player, form.cleaned_data["name"], form.cleaned_data["password"])):
        form.add_error("name", NAME_TAKEN)
        return None
    sessions.start_session(request, player)
    show_recovery_code(request, _("Your account is ready."), code)
    return player
