"""What the texts' page says of the library: what is on its way, what failed, and what a teacher can add."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext as _

from corpora.library.queries import Standing, standings
from corpora.models import LibraryFetch
from corpora.text.languages import LANGUAGES, Language
from games.shared.tags.credits import credited
from games.shared.wording import worded

register = template.Library()

_State = LibraryFetch.State
_SHARE_FOR_DOWNLOADING = 0.5


@dataclass(frozen=True)
class Arrival:
    language: Language
    percent: int
    step: str


@dataclass(frozen=True)
class Failure:
    language: Language
    titles: list[str]
    reason: str
    detail: str  # An HTTP status, or the operating system's words.


@register.simple_tag
def library_news() -> dict[str, Any]:
    everything = standings() if settings.LIBRARY_IS_ON else []
    by_language = {
        language: [each for each in everything if each.entry.language is language]
        for language in LANGUAGES.values()
    }
    return {
        "loaded": sum(each.is_loaded for each in everything),
        "arrivals": [_arrival(*pair) for pair in by_language.items() if any(map(_is_coming, pair[1]))],
        "failures": _failures(everything),
        "offers": [
            language for language, its in by_language.items() if any(each.state == "absent" for each in its)
        ],
    }


def _is_coming(standing: Standing) -> bool:
    return standing.state in (_State.WAITING, _State.DOWNLOADING, _State.READING)


def _arrival(language: Language, its: list[Standing]) -> Arrival:
    done, step = float(sum(not _is_coming(each) for each in its)), _("Waiting for its turn")
    for each in its:
        title = credited(each.entry.title, language.code)
        if each.fetch and each.state == _State.DOWNLOADING:
            done += _SHARE_FOR_DOWNLOADING * each.fetch.percent / 100
            step = format_html(
                _("Downloading “{title}”: {percent}%"), title=title, percent=each.fetch.percent
            )
        elif each.state == _State.READING:
            done += _SHARE_FOR_DOWNLOADING
            step = format_html(_("Finding the passages in “{title}”"), title=title)
    return Arrival(language, round(100 * done / len(its)), step)


def _failures(everything: list[Standing]) -> list[Failure]:
    titles = defaultdict(list)
    for each in everything:
        if each.fetch and each.state == _State.FAILED:
            titles[each.entry.language, each.fetch.reason].append(each.entry.title)
    failures = []
    for (language, stored), failed in titles.items():
        reason, _bracket, detail = stored.removesuffix(")").partition(" (")
        failures.append(Failure(language, failed, worded(reason), detail))
    return failures
