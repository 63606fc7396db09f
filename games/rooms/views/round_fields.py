"""The settings that a friends' round and a planned round share."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.template.defaultfilters import pluralize

from games.models import ROUND_LENGTHS
from games.rules.registry import MODES


def mode_field(**options: Any) -> forms.Field:
    return forms.ChoiceField(choices=[(key, mode.name) for key, mode in MODES.items()], **options)


def length_field(**options: Any) -> forms.Field:
    choices = [(length, f"{length} letters") for length in ROUND_LENGTHS]
    return forms.TypedChoiceField(choices=choices, coerce=int, **options)


def time_limit_field(minutes: Iterable[int]) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[("", "None"), *((each, f"{each} minute{pluralize(each)}") for each in minutes)],
        coerce=lambda chosen: timedelta(minutes=int(chosen)),
        required=False,
        empty_value=None,
    )
