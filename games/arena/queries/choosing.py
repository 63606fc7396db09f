"""Choosing a new arena's passages."""

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Length

from corpora.errors import Refusal
from corpora.models import Passage
from corpora.text.overlap import ReservedPhrases
from corpora.text.passages import TEXT_SYMBOLS
from games.arena.queries.passages import common_training_texts, free_passages, wording
from games.models import Arena, ArenaPassage, Exposure

FEWEST_FINAL, MOST_FINAL = 10, 20
PRACTICE = 10
_MOST_TRAINING = 500
_MOST_CONSIDERED = 300


def choose_passages(arena: Arena) -> dict[ArenaPassage.Part, list[Passage]]:
    """The final takes up to half, and training half the rest, to leave some for play and later arenas."""
    whole = free_passages(arena).alias(symbols=Length("text")).filter(symbols__gte=TEXT_SYMBOLS)
    free: list[Passage] = list(whole.order_by("?"))
    if len(free) < FEWEST_FINAL + PRACTICE:
        raise Refusal(
            "That is too short for an arena, which needs {needed} free passages. It has {free}.",
            needed=FEWEST_FINAL + PRACTICE,
            free=len(free),
        )
    final = _secret_among(free, arena)[: min(MOST_FINAL, len(free) // 2)]
    if len(final) < FEWEST_FINAL:
        raise Refusal(
            "The final run needs {needed} passages that nobody has been shown, and whose wording is in no"
            " other text on this site. That has {found}. Choose another, or import a text of your own.",
            needed=FEWEST_FINAL,
            found=len(final),
        )
    rest = [passage for passage in free if passage not in final]
    spare = rest[PRACTICE:]
    return {
        ArenaPassage.Part.FINAL: final,
        ArenaPassage.Part.PRACTICE: rest[:PRACTICE],
        ArenaPassage.Part.TRAINING: spare[: min(_MOST_TRAINING, len(spare) // 2)],
    }


def _secret_among(free: list[Passage], arena: Arena) -> list[Passage]:
    """Those never shown but to a teacher, which share no phrase with anything that a student can reach."""
    teacher_ids = arena.school_class.teacher_ids
    seen = Exposure.objects.filter(passage=OuterRef("pk")).exclude(player__in=teacher_ids)
    unshown = free_passages(arena).filter(~Exists(seen), is_used=False, arena_places=None)
    unshown_ids = set(unshown.values_list("pk", flat=True))
    candidates = [passage for passage in free if passage.pk in unshown_ids][:_MOST_CONSIDERED]
    wordings = {passage: wording(passage, arena.language) for passage in candidates}
    reachable = Passage.objects.filter(
        Q(corpus__is_public=True) | Q(corpus__owner__in=teacher_ids, corpus__is_draft=False),
        corpus__language=arena.language,
    )
    others = reachable.exclude(pk__in=[each.pk for each in candidates]).only("lead_in", "printed_text")
    elsewhere = [*(wording(each, arena.language) for each in others), *common_training_texts(arena)]
    taken = ReservedPhrases(wordings.values()).found_in(elsewhere)
    repeated = ReservedPhrases.repeated_among(wordings.values())
    return [each for each, folded in wordings.items() if not (taken.is_in(folded) or repeated.is_in(folded))]
