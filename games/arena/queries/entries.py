"""A pupil's entry and runs. Merged places are one pupil, whose first final run is the one that counts."""

from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from games.accounts.models import Pupil
from games.arena.queries.figures import Figures, figures_of_run
from games.models import Arena, Entry, Run


class Progress(NamedTuple):
    run: Run
    symbols: int
    figures: Figures | None


def entry_of(arena: Arena, pupil: Pupil) -> Entry | None:
    entries = arena.entries.filter(pupil__in=pupil.with_merged())
    return entries.filter(runs__is_final=True).order_by("runs__started_at").first() or entries.first()


def runs_of(arena: Arena, pupil: Pupil) -> list[Progress]:
    """Latest first."""
    runs = Run.objects.filter(entry__arena=arena, entry__pupil__in=pupil.with_merged())
    return _progress(runs.order_by("-started_at"), arena)


def finals_of(arena: Arena) -> dict[int, Progress]:
    """By the pupil's main id."""
    finals = Run.objects.filter(entry__arena=arena, is_final=True).select_related("entry__pupil")
    return {each.run.entry.pupil.main_id: each for each in _progress(finals.order_by("-started_at"), arena)}


def arena_data(player_id: int) -> list[dict[str, Any]]:
    """For a personal export. Forecasts are left out, since they spell the final passages."""
    entries = Entry.objects.filter(pupil__player=player_id).select_related("arena").order_by("pk")
    return [
        {
            "arena": entry.arena.title,
            "entered_at": entry.created_at,
            "runs": [_run_data(each) for each in _progress(entry.runs.order_by("pk"), entry.arena)],
        }
        for entry in entries
    ]


def _run_data(progress: Progress) -> dict[str, Any]:
    run, symbols, figures = progress
    return {
        "final": run.is_final,
        "started_at": run.started_at,
        "finished_at": run.finished_at,
        "symbols": symbols,
        "score": figures and figures.score,
        "cross_entropy": figures and figures.cross_entropy and figures.cross_entropy.upper,
    }


def _progress(runs: QuerySet[Run], arena: Arena) -> list[Progress]:
    counted = runs.annotate(forecast=Sum("passages__symbols", default=0))
    return [Progress(run, run.forecast, figures_of_run(run, arena.language)) for run in counted]
