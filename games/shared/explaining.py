from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.forms import BaseForm, Form, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from corpora.errors import Refusal
from games.shared.rations import TooMany, with_any_wait
from games.shared.wording import worded

T = TypeVar("T")


class ExplainRefusals(MiddlewareMixin):
    """Shows the reason for any refusal that a view lets pass, on the page that the visitor came from."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        if isinstance(exception, TooMany):
            return render(request, "refused.html", {"reason": worded(exception)})
        messages.error(request, worded(exception))
        came_from = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
        return redirect(came_from if is_ours else "home")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return with_any_wait(request, response)


@contextmanager
def explained_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and the form then holds its reason beside what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, worded(refusal))


@contextmanager
def as_invalid() -> Iterator[None]:
    """For cleaning one field."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(worded(refusal)) from None


def accepted(form: Form) -> dict[str, Any]:
    """For a form too small to need showing again."""
    if not form.is_valid():
        problems = (
            _("{field}: {problem}").format(field=field.label, problem=problem)
            for field in form
            for problem in field.errors
        )
        raise Refusal("{problems}", problems=" ".join(problems))
    return form.cleaned_data


def carried_out(form: Form, action: Callable[..., T]) -> T | None:
    """Call the action with the fields. After a refusal, the form holds the reason and what was typed."""
    if form.is_valid():
        with explained_on(form):
            return action(**form.cleaned_data)
    return None
