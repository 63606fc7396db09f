from datetime import timedelta
from typing import Self

from django import forms

from games.models import DEFAULT_ROUND_LENGTH, ROUND_LENGTHS, Round
from guessgame.core.rules.mode import Mode
from guessgame.core.rules.registry import DEFAULT_MODE, MODES
from guessgame.core.text.names import NameRefusedError, tidy_name

_TIME_LIMITS_MINUTES = (2, 3, 5, 10)


class SeatForm(forms.Form):
    name = forms.CharField(required=False, max_length=200)

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        try:
            return tidy_name(typed) if typed else ""
        except NameRefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None


class RoundForm(forms.Form):
    mode = forms.ChoiceField(choices=[(key, mode.name) for key, mode in MODES.items()], required=False)
    length = forms.TypedChoiceField(
        choices=[(length, f"{length} letters") for length in ROUND_LENGTHS],
        coerce=int,
        initial=DEFAULT_ROUND_LENGTH,
        required=False,
    )
    time_limit = forms.TypedChoiceField(
        choices=[("", "None"), *((minutes, f"{minutes} minutes") for minutes in _TIME_LIMITS_MINUTES)],
        coerce=lambda minutes: timedelta(minutes=int(minutes)),
        required=False,
        empty_value=None,
    )

    def clean_mode(self) -> Mode:
        return MODES.get(self.cleaned_data["mode"], DEFAULT_MODE)

    def clean_length(self) -> int:
        return self.cleaned_data["length"] or DEFAULT_ROUND_LENGTH

    @classmethod
    def like(cls, last: Round | None) -> Self:
        """The form, set as it was for the room's last round."""
        if last is None:
            return cls()
        length = last.length if last.length in ROUND_LENGTHS else DEFAULT_ROUND_LENGTH
        minutes = last.deadline and round((last.deadline - last.started_at) / timedelta(minutes=1))
        return cls(initial={"mode": last.mode, "length": length, "time_limit": minutes})
