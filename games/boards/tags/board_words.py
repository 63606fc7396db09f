"""What the board and Me say in words."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma

from corpora.text.languages import ENGLISH, LANGUAGES
from games.boards.queries.leaderboards import BoardRow
from games.models import Attempt
from games.play.queries.periods import ALL_TIME, WEEK
from games.play.queries.rounds import mode_of, points_of
from games.play.tags.figures import bounds_in_words
from games.rules.mode import Mode

register = template.Library()


@register.simple_tag
def board_caption(mode: Mode, span: str) -> str:
    if span == ALL_TIME:
        return f"Ratings in {mode.name}. Everyone starts at 1,500."
    if span == WEEK:
        return f"Ratings in {mode.name}. Everyone starts again at 1,500 on Monday."
    return f"Ratings in {mode.name}. Everyone starts again at 1,500 each day."


@register.simple_tag
def row_estimate(row: BoardRow) -> str:
    if not row.estimate:
        return "No estimate of English yet: that takes a passage that a person wrote."
    return f"English holds {bounds_in_words(row.estimate)} bits a letter. The gold band is Shannon’s."


@register.simple_tag
def row_note(row: BoardRow) -> str:
    if row.machine:
        return "Rated on every ranked round ever played here"
    letters = intcomma(row.symbols)
    return f"{letters} letters · provisional" if row.is_provisional else f"{letters} letters"


@register.simple_tag
def round_title(attempt: Attempt) -> str:
    language = LANGUAGES[attempt.round.passage.corpus.language]
    named = [] if language is ENGLISH else [language.name]
    return " · ".join([mode_of(attempt.round).name, *named, attempt.occasion])


@register.filter
def points_in_words(attempt: Attempt) -> str:
    if attempt.score is None:
        return "unfinished"
    return "skipped" if attempt.is_skipped or not attempt.guess_count else intcomma(points_of(attempt))
