"""What the codec's page says of its bytes."""

from django import template
from django.template.defaultfilters import floatformat, pluralize

from corpora.models import Passage

register = template.Library()


@register.simple_tag
def code_explained(coder: str, bits: float, passage: Passage | None) -> str:
    if not passage:
        return f"The rest hold {coder}’s {floatformat(bits, 1)} bits, eight to a byte."
    if passage.corpus.is_starter:
        return (
            f"The rest hold {coder}’s {floatformat(bits, 1)} bits, eight to a byte: its cross-entropy "
            "without the opening, which the other end has not read."
        )
    return (
        f"The rest hold {coder}’s {floatformat(bits, 1)} bits, eight to a byte: its cross-entropy without "
        "the opening, which the other end has not read, and with only the starter books to learn from."
    )


@register.filter
def where_they_part(agreed: str) -> str:
    if not agreed:
        return "This is not the message above."
    return f"This is not the message above: they part after {len(agreed)} letter{pluralize(len(agreed))}."
