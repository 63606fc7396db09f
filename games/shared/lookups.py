"""What is not the visitor's looks the same as what does not exist."""

from typing import TypeVar

from django.http import Http404

T = TypeVar("T")


def found(thing: T | None) -> T:
    if thing is None:
        raise Http404
    return thing
