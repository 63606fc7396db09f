from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from games.shared.refusals import RefusedError


def explains_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Show a refused action's reason on the page that the visitor came from."""

    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            came_from = request.headers.get("Referer", "")
            is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
            return redirect(came_from if is_ours else "home")

    return explaining


def accepted(form: Form) -> dict[str, Any]:
    """For a form too small to need showing again."""
    if not form.is_valid():
        problems = (f"{field.label}: {problem}" for field in form for problem in field.errors)
        raise RefusedError(" ".join(problems))
    return form.cleaned_data
