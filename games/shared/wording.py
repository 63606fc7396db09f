"""Putting what was marked for translation into the reader's language. Every template has `worded`."""

from django import template
from django.conf import settings
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext

from corpora.errors import Refusal

register = template.Library()


@register.filter
def worded(english: str | Refusal) -> str:
    """Never give it what a user wrote."""
    if not isinstance(english, Refusal):
        return gettext(english)
    refusal = english
    if refusal.plural:
        sentence = ngettext(refusal.sentence, refusal.plural, refusal.data["count"])
    else:
        sentence = gettext(refusal.sentence)
    data = {name: _written(each) for name, each in refusal.data.items()}
    return sentence.format_map(data) if data else sentence


def active_language() -> str:
    return get_language() or settings.LANGUAGE_CODE


def language_asked_for(query: QueryDict, otherwise: str = settings.LANGUAGE_CODE) -> str:
    """For the live path, where a page names its own. A program that names none gets English."""
    code = query.get("language", "")
    return code if code in dict(settings.LANGUAGES) else otherwise


def _written(datum: object) -> object:
    if isinstance(datum, Refusal):
        return worded(datum)
    return number_format(datum, force_grouping=True) if type(datum) is int else datum
