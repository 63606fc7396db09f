from collections.abc import Callable
from typing import TypeVar

from django.forms import Form

from games.shared.refusals import RefusedError

T = TypeVar("T")


def carried_out(form: Form, action: Callable[..., T]) -> T | None:
    """Call the action with the fields. After a refusal, the form holds the reason and what was typed."""
    if form.is_valid():
        try:
            return action(**form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return None
