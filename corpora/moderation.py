"""What an owner may change, and what only the operator may: nothing is public until they publish it."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from corpora.credits import NO_LICENCE, NO_SOURCE
from corpora.models import Corpus, Passage


@transaction.atomic
def publish(corpora: QuerySet[Corpus]) -> int:
    """What is hidden now is not published, so its owner cannot add it afterwards."""
    chosen = _locked(corpora)
    hidden = Passage.objects.filter(corpus__in=[each for each in chosen if not each.is_public], hidden=True)
    hidden.filter(held_back="").update(held_back=Passage.HeldBack.WHILE_PUBLISHED)
    return Corpus.objects.filter(pk__in=[each.pk for each in chosen]).update(is_public=True, was_public=True)


@transaction.atomic
def unpublish(corpora: QuerySet[Corpus]) -> int:
    chosen = _locked(corpora)
    Passage.objects.filter(corpus__in=chosen, held_back=Passage.HeldBack.WHILE_PUBLISHED).update(held_back="")
    for corpus in chosen:
        Corpus.objects.filter(pk=corpus.pk).update(
            is_public=False, was_public=corpus.was_public or corpus.is_public
        )
        if corpus.proposed_details:
            describe_as_owner(corpus, corpus.proposed_details)
    return len(chosen)


@transaction.atomic
def describe_as_owner(corpus: Corpus, details: Mapping[str, str]) -> bool:
    """Saves a draft too. Gives whether the change is made, or else waits for the operator."""
    row = Corpus.objects.filter(pk=corpus.pk)
    (corpus,) = _locked(row)
    if corpus.is_public:
        is_unchanged = details == corpus.details
        row.update(proposed_details={} if is_unchanged else details)
        return is_unchanged
    row.update(**details, is_draft=False, proposed_details={})
    passages = corpus.passages.all()
    if corpus.was_public:
        # Strangers' results credit the passages that they played while it was public.
        passages.filter(is_used=True, source="").update(source=corpus.source or NO_SOURCE)
        passages.filter(is_used=True, licence="").update(licence=corpus.licence or NO_LICENCE)
        passages = passages.filter(is_used=False)
    passages.update(title=details["title"], author=details["author"])
    return True


@transaction.atomic
def describe_as_operator(corpus: Corpus, details: Mapping[str, str]) -> None:
    Corpus.objects.filter(pk=corpus.pk).update(**details)
    if not corpus.origin:  # Any other's passages have titles and authors of their own.
        corpus.passages.update(title=details["title"], author=details["author"], source="", licence="")


@transaction.atomic
def settle_proposal(corpus: Corpus, as_read: Mapping[str, str], approve: bool) -> bool:
    """False, with nothing done, if the owner has changed it since the operator read it."""
    if not Corpus.objects.filter(pk=corpus.pk, proposed_details=as_read).update(proposed_details={}):
        return False
    if approve:
        describe_as_operator(corpus, as_read)
    return True


@transaction.atomic
def hide_as_owner(passage: Passage, hidden: bool) -> bool:
    """False if it is not the owner's to show."""
    _locked(Corpus.objects.filter(pk=passage.corpus_id))
    return bool(Passage.objects.filter(pk=passage.pk, held_back="").update(hidden=hidden)) or hidden


def hide_as_operator(passages: QuerySet[Passage], hidden: bool) -> int:
    return passages.update(hidden=hidden, held_back=Passage.HeldBack.BY_OPERATOR if hidden else "")


def _locked(corpora: QuerySet[Corpus]) -> list[Corpus]:
    chosen = Corpus.objects.filter(pk__in=corpora.values("pk"))
    return list(chosen.select_for_update(no_key=True).order_by("pk"))
