"""What the texts' page says of the library: what is on its way, what failed, and what a teacher can add."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings

from corpora.library.queries import Standing, standings
from corpora.models import LibraryFetch
from corpora.text.languages import LANGUAGES, Language

register = template.Library()

_State = LibraryFetch.State
_SHARE_FOR_DOWNLOADING = 0.5
_MOST_TITLES_A_LINE = 2


@dataclass(frozen=True)
class Arrival:
    language: Language
    percent: int
    step: str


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
    done, step = float(sum(not _is_coming(each) for each in its)), "Waiting for its turn"
    for each in its:
        if each.fetch and each.state == _State.DOWNLOADING:
            done += _SHARE_FOR_DOWNLOADING * each.fetch.percent / 100
            step = f"Downloading “{each.entry.title}”: {each.fetch.percent}%"
        elif each.state == _State.READING:
            done += _SHARE_FOR_DOWNLOADING
            step = f"Finding the passages in “{each.entry.title}”"
    return Arrival(language, round(100 * done / len(its)), step)


def _failures(everything: list[Standing]) -> list[str]:
    titles = defaultdict(list)
    for each in everything:
        if each.fetch and each.state == _State.FAILED:
            titles[each.entry.language, each.fetch.reason].append(each.entry.title)
    return [
        f"{_named(failed, language)} could not be added because {reason}."
        for (language, reason), failed in titles.items()
    ]


def _named(titles: list[str], language: Language) -> str:
    if len(titles) > _MOST_TITLES_A_LINE:
        return f"{len(titles)} {language.name} texts"
    return " and ".join(f"“{title}”" for title in titles)
