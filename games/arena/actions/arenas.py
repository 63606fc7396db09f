"""Opening an arena, and moving its deadline."""

from datetime import datetime

from django.db import transaction

from corpora.actions import note_played
from corpora.errors import Refusal
from corpora.models import Corpus, Passage
from corpora.text.languages import ENGLISH
from games.accounts.models import SchoolClass
from games.arena.queries.choosing import choose_passages
from games.models import Arena, ArenaPassage
from games.shared.locks import locked

MOST_ARENAS = 10  # For one class. Each keeps passages out of everyone's play.


@transaction.atomic
def open_arena(
    school_class: SchoolClass,
    title: str,
    deadline: datetime,
    language: str = ENGLISH.code,
    shelf: str = "",
    corpus: Corpus | None = None,
) -> Arena:
    """A text takes the place of the language and shelf."""
    locked(SchoolClass, school_class.pk)
    if school_class.arenas.count() >= MOST_ARENAS:
        raise Refusal("A class can have {most} arenas. Delete an old one first.", most=MOST_ARENAS)
    if corpus:
        language, shelf = corpus.language, ""
    arena = school_class.arenas.create(
        title=title, deadline=deadline, language=language, shelf=shelf, corpus=corpus
    )
    parts = choose_passages(arena)
    final = parts[ArenaPassage.Part.FINAL]
    untouched = Passage.objects.filter(pk__in=[each.pk for each in final], is_used=False)
    if untouched.update(pool=Passage.Pool.ARENA) < len(final):
        raise Refusal("Somebody has just played one of the passages chosen. Open the arena again.")
    for passage in (*parts[ArenaPassage.Part.PRACTICE], *final):
        note_played(passage)
    ArenaPassage.objects.bulk_create(
        ArenaPassage(arena=arena, passage=passage, part=part, number=number)
        for part, passages in parts.items()
        for number, passage in enumerate(passages)
    )
    return arena


def move_deadline(arena: Arena, deadline: datetime) -> None:
    if not Arena.objects.filter(pk=arena.pk, shown_at=None).update(deadline=deadline):
        raise Refusal("Pupils have now played the final passages by hand, so the deadline cannot move.")
