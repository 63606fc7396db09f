from datetime import timedelta
from typing import Self

from django import forms

from games.accounts.names import tidy_name
from games.models import DEFAULT_ROUND_LENGTH, ROUND_LENGTHS, Round
from games.rooms.views.round_fields import length_field, mode_field, time_limit_field
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.explaining import as_invalid

_TIME_LIMITS_MINUTES = (2, 3, 5, 10)


class SeatForm(forms.Form):
    name = forms.CharField(required=False, max_length=200)

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        with as_invalid():
            return tidy_name(typed) if typed else ""


class RoundForm(forms.Form):
    mode = mode_field(required=False)
    length = length_field(initial=DEFAULT_ROUND_LENGTH, required=False)
    time_limit = time_limit_field(_TIME_LIMITS_MINUTES)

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
        minutes = last.time_limit and last.time_limit // timedelta(minutes=1)
        return cls(initial={"mode": last.mode, "length": length, "time_limit": minutes})
