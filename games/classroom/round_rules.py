"""A planned round's settings, in words."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from corpora.shelves import SHELVES
from corpora.text.languages import LANGUAGES
from games.models import PlannedRound
from games.rooms.formats.registry import FORMATS
from games.rules.registry import MODES
from games.shared.wording import worded


def can_choose_text(stage: PlannedRound) -> bool:
    """If not, it plays public English texts."""
    return "corpus" not in FORMATS[stage.format].fixed


def language_of(stage: PlannedRound) -> str:
    """Blank in a ready plan, until it is prepared."""
    return stage.corpus.language if stage.corpus else stage.language


def rules_of(stage: PlannedRound, positions: int, as_homework: bool = False, at_most: bool = False) -> str:
    """Such as "Letters · 60 letters · language: English". Homework drops formats and time limits."""
    mode = MODES[stage.mode]
    unit = mode.unit if as_homework else FORMATS[stage.format].unit or mode.unit
    parts = [worded(mode.name), _most_in(unit, positions) if at_most else size_in(unit, positions)]
    if not can_choose_text(stage):
        parts.append(_("from public English texts"))
    elif code := language_of(stage):
        parts.append(_("language: {language}").format(language=worded(LANGUAGES[code].name)))
    if stage.shelf and not stage.corpus_id:
        parts.append(_("shelf: {shelf}").format(shelf=worded(SHELVES[stage.shelf].name)))
    if stage.guess_cap:
        parts.append(cap_in_words(stage.guess_cap))
    if stage.time_limit and not as_homework:
        minutes = stage.time_limit // timedelta(minutes=1)
        parts.append(ngettext("{count}-minute limit", "{count}-minute limit", minutes).format(count=minutes))
    return " · ".join(parts)


def size_in(unit: str, count: int) -> str:
    if unit == "word":
        return ngettext("{count} word", "{count} words", count).format(count=count)
    if unit == "trial":
        return ngettext("{count} trial", "{count} trials", count).format(count=count)
    return ngettext("{count} letter", "{count} letters", count).format(count=count)


def cap_in_words(cap: int) -> str:
    # Translators: for each letter.
    return ngettext("at most {count} guess each", "at most {count} guesses each", cap).format(count=cap)


def _most_in(unit: str, count: int) -> str:
    if unit == "word":
        return ngettext("up to {count} word", "up to {count} words", count).format(count=count)
    return ngettext("up to {count} letter", "up to {count} letters", count).format(count=count)
