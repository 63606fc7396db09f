"""Starting a run, and storing its forecasts. Entries are locked before runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction
from django.utils import timezone

from corpora.errors import Refusal
from corpora.machines.forecasts import SymbolForecasts
from corpora.machines.weights import chances_from
from games.arena.errors import RunnerError
from games.arena.queries.passages import run_passages
from games.arena.queries.runs import Progress, progress_of
from games.models import Arena, Entry, Run, RunPassage
from games.shared.locks import lock_all, locking

PRACTICE_RUNS_KEPT = 20

_APPEND = """
UPDATE games_runpassage AS stored
SET symbols = symbols + 1, bits = stored.bits + new.bits, forecasts = forecasts || new.record
FROM unnest(%s::bigint[], %s::smallint[], %s::float8[], %s::bytea[]) AS new (run_id, number, bits, record)
WHERE (stored.run_id, stored.number) = (new.run_id, new.number)
"""


class Step(NamedTuple):
    """An entry's weights for one position, passage by passage."""

    entry: Entry
    run_id: int
    position: int
    weights: Sequence[object]


class _Row(NamedTuple):
    run_id: int
    number: int
    bits: float
    record: bytes


@transaction.atomic
def start_run(entry: Entry, is_final: bool, program: str) -> Progress:
    """Gives the run that is under way, if there is one. A final run is given even once it is finished."""
    # A pupil who came into the class twice has two entries, and still only one final run.
    entries = lock_all(Entry.objects.filter(arena=entry.arena, pupil__in=entry.pupil.with_merged()))
    runs = entry.runs.filter(is_final=is_final)
    run = (runs if is_final else runs.filter(finished_at=None, program=program)).first()
    if not (run and run.finished_at):
        _check_deadline(entry.arena)
    if run is None:
        if is_final and Run.objects.filter(entry__in=entries, is_final=True).exists():
            raise RunnerError("You have already begun your final run, with another token.", code="closed")
        if not is_final:
            kept = runs.exclude(finished_at=None).order_by("-pk")[: PRACTICE_RUNS_KEPT - 1]
            Run.objects.filter(pk__in=lock_all(runs.exclude(pk__in=kept))).delete()
        run = Run.objects.create(entry=entry, is_final=is_final, program=program)
        numbers = range(len(run_passages(entry.arena_id, is_final)))
        RunPassage.objects.bulk_create(RunPassage(run=run, number=number) for number in numbers)
    return progress_of([(run, entry.arena)])[0]


@transaction.atomic
def store_steps(steps: Sequence[Step]) -> list[Progress | Refusal]:
    """A step that is not refused has a committed forecast at its position: its own, or an earlier one."""
    arenas = {step.entry.pk: step.entry.arena for step in steps}
    runs = locking(Run.objects.filter(pk__in=[step.run_id for step in steps], entry__in=arenas))
    loaded = progress_of([(run, arenas[run.entry_id]) for run in runs])
    owned = {(each.run.entry_id, each.run.pk): each for each in loaded}
    open_positions = {each.run.pk: each.position for each in loaded}
    rows: list[_Row] = []

    def take(step: Step) -> Progress | Refusal:
        if not (progress := owned.get((step.entry.pk, step.run_id))):
            return RunnerError("That run is not yours, or a newer one has replaced it.", code="not_found")
        if step.position < progress.position:
            return progress
        try:
            # The statement appends once to a row, so a run cannot take two positions in one batch.
            _check_turn(progress, step.position, open_positions[step.run_id])
            rows.extend(_advance(progress, step.weights))
        except Refusal as refusal:
            return refusal
        return progress

    outcomes = [take(step) for step in steps]
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_APPEND, [list(column) for column in zip(*rows, strict=True)])
    if finished := [each.run.pk for each in loaded if each.position == each.length]:
        Run.objects.filter(pk__in=finished, finished_at=None).update(finished_at=timezone.now())
    return outcomes


def _check_deadline(arena: Arena) -> None:
    if arena.is_over:
        raise RunnerError("The deadline has passed, so this arena takes no more forecasts.", code="closed")


def _check_turn(progress: Progress, position: int, open_position: int) -> None:
    if progress.position == progress.length:
        raise RunnerError("That run is finished.", code="out_of_step")
    _check_deadline(progress.arena)
    if position != open_position:
        raise RunnerError(
            "The next position to forecast is {next}.", code="out_of_step", next=progress.position
        )


def _advance(progress: Progress, weights: Sequence[object]) -> list[_Row]:
    """Changes nothing unless every passage's weights will do."""
    position, texts, alphabet = progress.position, progress.texts, progress.alphabet
    if len(weights) != len(texts):
        raise RunnerError(
            "Send one set of weights for each of the {count} passages.", code="malformed", count=len(texts)
        )
    going = [number for number, text in enumerate(texts) if position < len(text)]
    chances = np.array([_chances(weights[number], alphabet, number) for number in going])
    answers = "".join(texts[number][position] for number in going)
    records = SymbolForecasts.from_distributions(chances, answers, alphabet).records
    rows = [
        _Row(progress.run.pk, number, float(record["surprisal_bits"]), record.tobytes())
        for number, record in zip(going, records, strict=True)
    ]
    for row in rows:
        progress.forecasts[row.number] += row.record
    return rows


def _chances(weights: object, alphabet: str, number: int) -> list[float]:
    try:
        return chances_from(weights, alphabet)
    except Refusal as fault:
        raise RunnerError("weights[{number}]: {fault}", code=fault.code, number=number, fault=fault) from None
