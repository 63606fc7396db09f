"""What the board and Me say in words."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from corpora.text.languages import ENGLISH, LANGUAGES
from games.boards.queries.leaderboards import BoardRow
from games.models import Attempt
from games.play.queries.periods import ALL_TIME, WEEK
from games.play.queries.rounds import mode_of, points_of
from games.play.tags.figures import bounds_in_words
from games.rules.mode import Mode
from games.shared.wording import worded

register = template.Library()


@register.simple_tag
def board_caption(mode: Mode, span: str) -> str:
    name = worded(mode.name)
    if span == ALL_TIME:
        # Translators: The mode is a name such as Letters. Write “in the mode {mode}” if it would decline.
        return _("Ratings in {mode}. Everyone starts at 1,500.").format(mode=name)
    if span == WEEK:
        return _("Ratings in {mode}. Everyone starts again at 1,500 on Monday.").format(mode=name)
    return _("Ratings in {mode}. Everyone starts again at 1,500 each day.").format(mode=name)


@register.simple_tag
def row_estimate(row: BoardRow) -> str:
    if not row.estimate:
        return _("No estimate of English yet: that takes a passage that a person wrote.")
    bounds = bounds_in_words(row.estimate)
    return _("English holds {bounds} bits a letter. The gold band is Shannon’s.").format(bounds=bounds)


@register.simple_tag
def row_note(row: BoardRow) -> str:
    if row.machine:
        return _("Rated on every ranked round ever played here")
    letters = ngettext("{count} letter", "{count} letters", row.symbols).format(count=intcomma(row.symbols))
    return " · ".join([letters, pgettext("a rating", "provisional")]) if row.is_provisional else letters


@register.simple_tag
def round_title(attempt: Attempt) -> str:
    language = LANGUAGES[attempt.round.passage.corpus.language]
    named = [] if language is ENGLISH else [worded(language.name)]
    return " · ".join([worded(mode_of(attempt.round).name), *named, attempt.occasion])


@register.filter
def points_in_words(attempt: Attempt) -> str:
    if attempt.score is None:
        return pgettext("a round", "unfinished")
    if attempt.is_skipped or not attempt.guess_count:
        return pgettext("a round", "skipped")
    return intcomma(points_of(attempt))
