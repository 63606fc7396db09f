from django import template

from corpora.models import Corpus
from games.models import Attempt

register = template.Library()


@register.simple_tag
def waiting_for_the_operator() -> dict[str, int]:
    return {
        "held": Attempt.objects.filter(held=True).count(),
        "changes": Corpus.objects.filter(is_deleted=False).exclude(proposed_details={}).count(),
    }
