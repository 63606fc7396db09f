"""What a host fills in: a round's settings, which plans share, and the numbers in a command."""

import json
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from corpora.queries import StockedShelf, stocked_shelves
from corpora.shelves import SHELVES
from corpora.text.languages import ENGLISH, LANGUAGES, Language
from games.models import DEFAULT_ROUND_LENGTH, ROUND_LENGTHS, Round
from games.play.queries.passages import languages_dealt
from games.rooms.queries.rooms import settings_of
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES
from games.shared.lookups import found
from games.shared.sent_numbers import numbers_in
from games.shared.wording import active_language, worded

_TIME_LIMITS_MINUTES = (2, 3, 5, 10)


def _named(things: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(key, worded(each.name)) for key, each in things.items()]


def mode_field(**options: Any) -> forms.Field:
    options.setdefault("label", gettext_lazy("Mode"))
    return forms.ChoiceField(choices=lambda: _named(MODES), **options)


def length_field(**options: Any) -> forms.Field:
    def choices() -> list[tuple[int, str]]:
        return [
            (each, ngettext("{count} letter", "{count} letters", each).format(count=each))
            for each in ROUND_LENGTHS
        ]

    options.setdefault("label", gettext_lazy("Length"))
    return forms.TypedChoiceField(choices=choices, coerce=int, **options)


def time_limit_field(minutes: Sequence[int]) -> forms.Field:
    def choices() -> list[tuple[int | str, str]]:
        limits = [
            (each, ngettext("{count} minute", "{count} minutes", each).format(count=each)) for each in minutes
        ]
        return [("", pgettext("time limit", "None")), *limits]

    return forms.TypedChoiceField(
        label=gettext_lazy("Time limit"),
        choices=choices,
        coerce=lambda chosen: timedelta(minutes=int(chosen)),
        required=False,
        empty_value=None,
    )


class ShelfForm(forms.Form):
    """Accepts any language and shelf, so that the draw can say which has nothing."""

    language = forms.ChoiceField(
        label=gettext_lazy("Language"), choices=lambda: _named(LANGUAGES), required=False
    )
    shelf = forms.ChoiceField(
        label=gettext_lazy("Shelf"),
        choices=lambda: [("", gettext("The best here")), *_named(SHELVES)],
        required=False,
    )

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or ENGLISH.code

    def offer_only(self, stocked: dict[Language, list[StockedShelf]]) -> Self:
        keys = {language.code: [each.shelf.key for each in shelves] for language, shelves in stocked.items()}
        self.fields["shelf"].widget.attrs["data-shelves"] = json.dumps(keys)
        return self


class RoundForm(ShelfForm):
    mode = mode_field(required=False)
    length = length_field(initial=DEFAULT_ROUND_LENGTH, required=False)
    time_limit = time_limit_field(_TIME_LIMITS_MINUTES)

    def clean_mode(self) -> Mode:
        return MODES.get(self.cleaned_data["mode"], DEFAULT_MODE)

    def clean_length(self) -> int:
        return self.cleaned_data["length"] or DEFAULT_ROUND_LENGTH

    @classmethod
    def like(cls, last: Round | None) -> Self:
        """The form, set as it was for the room's last round, or else to the language that Play deals."""
        if last is None:
            language = languages_dealt(active_language())[DEFAULT_MODE]
            return cls(initial={"language": language.code}).offer_only(stocked_shelves())
        minutes = last.time_limit and last.time_limit // timedelta(minutes=1)
        initial = settings_of(last) | {"mode": last.mode, "time_limit": minutes}
        return cls(initial=initial).offer_only(stocked_shelves())


def any_number_in(form: QueryDict, field: str) -> int | None:
    return next(iter(numbers_in([form.get(field, "")])), None)


def number_in(form: QueryDict, field: str) -> int:
    return found(any_number_in(form, field))
