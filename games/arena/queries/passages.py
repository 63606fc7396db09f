"""What an arena's runs play, and what its students may train on."""

from django.db.models import QuerySet

from corpora.imports.training import cached_training_text
from corpora.models import Passage
from corpora.queries import drawn_passages, open_passages
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.overlap import ReservedPhrases
from corpora.text.passages import TEXT_SYMBOLS
from games.models import Arena, ArenaPassage
from games.play.queries.passages import unreserved


def run_passages(arena_id: int, is_final: bool) -> list[Passage]:
    """In the order of their numbers."""
    part = ArenaPassage.Part.FINAL if is_final else ArenaPassage.Part.PRACTICE
    places = ArenaPassage.objects.filter(arena=arena_id, part=part).select_related("passage")
    return [place.passage for place in places.order_by("number")]


def played_text(passage: Passage) -> str:
    return passage.text[:TEXT_SYMBOLS]


def wording(passage: Passage, language_code: str) -> str:
    return fold(f"{passage.lead_in} {passage.printed_text}", LANGUAGES[language_code])


def free_passages(arena: Arena) -> QuerySet[Passage]:
    """Those of its shelf or text that anyone may be shown now."""
    if arena.corpus:
        return unreserved(open_passages(arena.corpus))
    return unreserved(drawn_passages(Passage.Pool.OPEN, arena.language, arena.shelf))


def training_text(arena: Arena) -> str:
    """Folded, a stretch a line, with no wording of the practice or final passages. It takes seconds."""
    places = arena.passages.exclude(part=ArenaPassage.Part.TRAINING).select_related("passage")
    played = ReservedPhrases(wording(place.passage, arena.language) for place in places)
    set_for_training = arena.passages.filter(part=ArenaPassage.Part.TRAINING).values("passage")
    others = free_passages(arena).filter(pk__in=set_for_training).order_by("pk")
    texts = [*(wording(passage, arena.language) for passage in others), *common_training_texts(arena)]
    return "".join(f"{stretch}\n" for text in texts for stretch in played.remove_from(text))


def common_training_texts(arena: Arena) -> list[str]:
    """What the machines learnt from, the lab shows, and every arena in the language hands out."""
    return [cached_training_text()] if arena.language == ENGLISH.code else []
