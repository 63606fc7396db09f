"""Entering an arena."""

from corpora.errors import Refusal
from games.accounts.models import Pupil
from games.accounts.tokens import new_token, token_hash
from games.arena.queries.entries import entry_of
from games.models import Arena, Entry


def new_entry_token(arena: Arena, pupil: Pupil) -> str:
    """Any earlier token of theirs stops working. The runs stay."""
    if arena.is_over:
        raise Refusal("The deadline has passed, so there are no more runs.")
    entry = entry_of(arena, pupil) or Entry.objects.get_or_create(arena=arena, pupil=pupil)[0]
    token = new_token()
    arena.entries.filter(pupil__in=pupil.with_merged()).update(token_hash=None)
    Entry.objects.filter(pk=entry.pk).update(token_hash=token_hash(token))
    return token
