"""A title or licence that has been typed and not saved, kept while its owner looks through the passages."""

from django.http import HttpRequest

from corpora.models import Corpus
from games.texts.views.forms import DetailsForm

_LONGEST_KEPT = 1000


def keep_typed(request: HttpRequest, corpus: Corpus) -> None:
    saved = _saved(corpus)
    typed = {name: request.POST.get(name, value)[:_LONGEST_KEPT] for name, value in saved.items()}
    if typed == saved:
        forget_typed(request, corpus)
    else:
        request.session[_key(corpus)] = typed


def forget_typed(request: HttpRequest, corpus: Corpus) -> None:
    request.session.pop(_key(corpus), None)


def details_form(request: HttpRequest, corpus: Corpus) -> DetailsForm:
    """Bound if it holds anything unsaved."""
    return DetailsForm(request.session.get(_key(corpus)), initial=_saved(corpus))


def _saved(corpus: Corpus) -> dict[str, str]:
    return corpus.proposed_details or corpus.details


def _key(corpus: Corpus) -> str:
    return f"typed-details-{corpus.pk}"
