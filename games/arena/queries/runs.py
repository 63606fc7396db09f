"""Whose a token is, and how far a run has got."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from corpora.errors import Refusal
from corpora.machines.forecasts import SymbolForecasts
from corpora.models import Passage
from corpora.text.languages import LANGUAGES
from games.accounts.tokens import token_hash
from games.arena.errors import RunnerError
from games.arena.queries.passages import played_text, run_passages
from games.models import Arena, Entry, Run, RunPassage


@dataclass
class Progress:
    """A run forecasts the same position of all its passages at once."""

    run: Run
    arena: Arena
    passages: list[Passage]
    forecasts: list[bytes]

    @cached_property
    def texts(self) -> list[str]:
        return [played_text(passage) for passage in self.passages]

    @property
    def alphabet(self) -> str:
        return LANGUAGES[self.arena.language].alphabet

    @property
    def plays(self) -> list[SymbolForecasts]:
        return [SymbolForecasts.from_bytes(stored) for stored in self.forecasts]

    @property
    def position(self) -> int:
        return len(SymbolForecasts.from_bytes(max(self.forecasts, key=len)).records)

    @property
    def length(self) -> int:
        return max(map(len, self.texts))


def entries_with_tokens(tokens: Sequence[str]) -> list[Entry | Refusal]:
    hashes = [token_hash(token) for token in tokens]
    entries = Entry.objects.filter(token_hash__in=hashes).select_related("arena__corpus", "pupil")
    found = {entry.token_hash: entry for entry in entries}
    return [_admitted(found.get(each)) for each in hashes]


def _admitted(entry: Entry | None) -> Entry | Refusal:
    if entry is None or entry.pupil.removed_at:
        return RunnerError(
            "That token does not open an arena here. Check it, or get a new one from the arena’s page.",
            code="unknown_token",
        )
    if entry.arena.corpus and entry.arena.corpus.is_deleted:
        return RunnerError("This arena’s text has been deleted, so it takes no more runs.", code="closed")
    return entry


def progress_of(runs: Sequence[tuple[Run, Arena]]) -> list[Progress]:
    stored = defaultdict(list)
    rows = RunPassage.objects.filter(run__in=[run for run, _ in runs]).order_by("number")
    for run_id, forecasts in rows.values_list("run", "forecasts"):
        stored[run_id].append(bytes(forecasts))
    passages = cache(run_passages)
    return [Progress(run, arena, passages(arena.pk, run.is_final), stored[run.pk]) for run, arena in runs]
