from collections.abc import Callable
from typing import TypeVar

from django.forms import Form

from games.shared.explaining import explained_on

T = TypeVar("T")


def carried_out(form: Form, action: Callable[..., T]) -> T | None:
    """Call the action with the fields. After a refusal, the form holds the reason and what was typed."""
    if form.is_valid():
        with explained_on(form):
            return action(**form.cleaned_data)
    return None
