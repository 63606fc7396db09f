"""A text's title and credit: our words in the page's language, and the rest in the text's."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from corpora.credits import OUR_WORDS

register = template.Library()

_HELPER = re.compile(r"; (adapted|translated) by ")  # As the library stores a story's authors.


@register.filter
def credited(words: str, language_code: str) -> SafeString:
    if words in OUR_WORDS:
        return format_html("{}", _(words))
    return format_html('<bdi lang="{}">{}</bdi>', language_code, words)


@register.filter
def credited_authors(authors: str, language_code: str) -> SafeString:
    writer, *helpers = _HELPER.split(authors)
    works = {"adapted": _("adapted by {name}"), "translated": _("translated by {name}")}
    others = (
        format_html(works[work], name=credited(name, language_code))
        for work, name in zip(helpers[::2], helpers[1::2], strict=True)
    )
    return format_html_join("; ", "{}", zip((credited(writer, language_code), *others)))
