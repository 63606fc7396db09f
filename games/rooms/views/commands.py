"""Reading the numbers in a host's command."""

from django.http import QueryDict

from games.shared.lookups import found


def numbers_in(form: QueryDict, field: str) -> list[int]:
    return [int(text) for text in form.get(field, "").split(",") if text.isdecimal() and len(text) < 18]


def any_number_in(form: QueryDict, field: str) -> int | None:
    return next(iter(numbers_in(form, field)), None)


def number_in(form: QueryDict, field: str) -> int:
    return found(any_number_in(form, field))
