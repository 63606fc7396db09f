from datetime import timedelta
from typing import TYPE_CHECKING

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.accounts.models import Player, Pupil
from games.accounts.names import tidy_name
from games.accounts.queries import is_name_taken
from games.accounts.tokens import bare_code
from games.shared.explaining import as_invalid

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NAME_TAKEN = gettext_lazy(
    "Someone has that name, or one that looks just like it. Choose another, or sign in if it is yours."
)
WRONG_CODE = gettext_lazy("That name and recovery code do not match. A code works only once.")
_LONGEST_ENTRY = 200


def free_name(typed: str, player_id: int | None) -> str:
    with as_invalid():
        name = tidy_name(typed)
    if is_name_taken(name, player_id):
        raise forms.ValidationError(NAME_TAKEN, code="taken")
    return name


def _text_field(label: "StrOrPromise", autocomplete: str, help_text: "StrOrPromise" = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete, "spellcheck": "false", "autocorrect": "off"})
    return forms.CharField(label=label, max_length=_LONGEST_ENTRY, widget=widget, help_text=help_text)


def _password_field(label: "StrOrPromise", is_new: bool = False) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password" if is_new else "current-password"})
    advice = gettext_lazy("At least 8 characters. Three odd words are hard to guess.") if is_new else ""
    return forms.CharField(
        label=label, max_length=_LONGEST_ENTRY, strip=False, widget=widget, help_text=advice
    )


class _AccountForm(forms.Form):
    player: Player

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def identify(self, refusal: "StrOrPromise", **credentials: str) -> None:
        """Set `player`. Every check of a secret comes through here, so every one is throttled."""
        if player := authenticate(self.request, **credentials):
            self.player = player
        elif getattr(self.request, "axes_locked_out", False):
            minutes = settings.AXES_COOLOFF_TIME // timedelta(minutes=1)
            raise forms.ValidationError(
                ngettext(
                    "Too many wrong tries for that name. Wait {count} minute, then try again.",
                    "Too many wrong tries for that name. Wait {count} minutes, then try again.",
                    minutes,
                ).format(count=minutes)
            )
        else:
            raise forms.ValidationError(refusal)

    def check_strength(self, field: str, name: str) -> None:
        if field in self.cleaned_data:
            try:
                validate_password(self.cleaned_data[field], Player(name=name))
            except forms.ValidationError as weakness:
                self.add_error(field, weakness)


class RegisterForm(_AccountForm):
    name = _text_field(
        gettext_lazy("Name"),
        "username",
        gettext_lazy("Everyone can see it on the leaderboards, so a nickname is best."),
    )
    password = _password_field(gettext_lazy("Password"), is_new=True)

    def clean_name(self) -> str:
        return free_name(self.cleaned_data["name"], self.request.user.pk)

    def clean(self) -> None:
        self.check_strength("password", self.cleaned_data.get("name", ""))


class TeacherForm(_AccountForm):
    is_teacher = forms.BooleanField(label=gettext_lazy("I am a teacher, and will run classes here"))


class NewTeacherForm(TeacherForm, RegisterForm):
    pass


class SignInForm(_AccountForm):
    name = _text_field(gettext_lazy("Name"), "username")
    password = _password_field(gettext_lazy("Password"))

    def clean(self) -> None:
        if not self.errors:
            name, password = self.cleaned_data["name"], self.cleaned_data["password"]
            self.identify(_("That name and password do not match."), username=name, password=password)


class RecoveryForm(_AccountForm):
    name = _text_field(gettext_lazy("Name"), "username")
    code = _text_field(
        gettext_lazy("Recovery code"), "off", gettext_lazy("Four groups of five letters and digits.")
    )
    new_password = _password_field(gettext_lazy("New password"), is_new=True)

    def clean(self) -> None:
        self.check_strength("new_password", self.cleaned_data.get("name", ""))
        if not self.errors:
            name, code = self.cleaned_data["name"], self.cleaned_data["code"]
            self.identify(WRONG_CODE, username=name, recovery_code=code)


class ConfirmForm(_AccountForm):
    """Asks again for the password, since a school's computers are left signed in."""

    password = _password_field(gettext_lazy("Your password"))

    def clean_password(self) -> None:
        name, password = self.request.user.get_username(), self.cleaned_data["password"]
        self.identify(_("That is not your password."), username=name, password=password)


class CardForm(_AccountForm):
    """What `ConfirmForm` is to an account."""

    card = _text_field(gettext_lazy("The code on your card"), "off")

    def clean_card(self) -> None:
        code = bare_code(self.cleaned_data["card"])
        if not Pupil.objects.filter(player=self.request.user.pk, card_code=code).exists():
            raise forms.ValidationError(_("That is not the code on your card."))


class PasswordForm(ConfirmForm):
    new_password = _password_field(gettext_lazy("New password"), is_new=True)

    def clean(self) -> None:
        self.check_strength("new_password", self.request.user.get_username())
