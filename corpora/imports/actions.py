"""Writes to the import queue."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

import psycopg
from django.db import connection, transaction
from django.db.models import F
from django.db.models.functions import Now

from corpora.actions import delete_corpus, store_corpora
from corpora.errors import Refusal
from corpora.job_queue import defer
from corpora.marks import translatable
from corpora.models import Corpus, Import, MachinePlay, Passage

MOST_WAITING_A_TEACHER = 3

_UNSAVED_LIFETIME = timedelta(days=7)


@transaction.atomic
def queue_import(
    owner_id: int,
    language_code: str,
    file_name: str,
    content: bytes,
    lead_in: str | None = None,
    is_typed: bool = False,
    in_place_of: UUID | None = None,
) -> Import:
    """Safe to repeat: the same text, sent again before its outcome has been seen, is the same import."""
    own = Import.objects.filter(owner=owner_id).defer("content")
    if in_place_of:
        own.filter(pk=in_place_of, is_over=True).delete()
    digest = sha256(repr((language_code, file_name, lead_in)).encode())
    digest.update(content)
    fields = {"language": language_code, "file_name": file_name, "lead_in": lead_in, "is_typed": is_typed}
    queued, is_new = own.get_or_create(owner_id=owner_id, digest=digest.hexdigest(), defaults=fields)
    if not is_new:
        return queued
    if own.filter(is_over=False).count() > MOST_WAITING_A_TEACHER:
        raise Refusal.counted(
            "You have {count} text being read. Wait for it to finish.",
            "You have {count} texts being read. Wait for one to finish.",
            count=MOST_WAITING_A_TEACHER,
        )
    # In binary. Django would quote 50 MB as text while holding the interpreter, and stall every verdict.
    with psycopg.Cursor(connection.connection) as cursor, connection.wrap_database_errors:
        cursor.execute("UPDATE corpora_import SET content = %b WHERE id = %s", [content, queued.pk])
    defer("corpora.jobs.read_import")
    return queued


def forget_import(queued: Import) -> None:
    """If it is being read, what comes of it is thrown away."""
    Import.objects.filter(pk=queued.pk).delete()


def forget_abandoned() -> None:
    Import.objects.filter(created_at__lt=Now() - _UNSAVED_LIFETIME).delete()
    for draft in Corpus.objects.filter(is_draft=True, created_at__lt=Now() - _UNSAVED_LIFETIME):
        delete_corpus(draft)


def begin_next_try() -> Import | None:
    """The try is counted before any work, so that it counts however it ends."""
    waiting = Import.objects.filter(is_over=False).order_by("created_at")
    oldest = Import.objects.filter(pk__in=list(waiting.values_list("pk", flat=True)[:1]))
    oldest.update(tries=F("tries") + 1, step=translatable("Opening the text"), percent=0, progressed_at=Now())
    return oldest.first()


def report_progress(queued: Import, step: str, percent: int) -> None:
    Import.objects.filter(pk=queued.pk).update(step=step, percent=percent, progressed_at=Now())


@transaction.atomic
def finish_import(
    queued: Import, corpus: Corpus, passages: Sequence[Passage], plays: Sequence[MachinePlay]
) -> None:
    if Import.objects.filter(pk=queued.pk).select_for_update().exists():
        store_corpora([corpus], passages, plays)
        end_import(queued, corpus=corpus)


def end_import(queued: Import, refusal: Refusal | None = None, corpus: Corpus | None = None) -> None:
    erased = {} if queued.is_typed and not corpus else {"content": b"", "lead_in": None}
    why_not = {"message": str(refusal), "refusal": refusal.as_json()} if refusal else {}
    Import.objects.filter(pk=queued.pk).update(
        is_over=True, corpus=corpus, progressed_at=Now(), **why_not, **erased
    )
