"""Finds English, and numbers that a browser cannot read, on a page in another language."""

import re
from functools import cache

from bs4 import BeautifulSoup

from scripts.catalogues import DOMAINS, LOCALE, read
from tests.support.unmarked import SPOKEN_ATTRIBUTES

LANGUAGES = sorted(folder.name for folder in LOCALE.iterdir())
NOT_THE_PAGES_WORDS = "script, style, template, bdi, code, pre, textarea, [translate=no], body [lang]"
_MARKUP = re.compile(r"<[^>]+>|%\(\w+\)s|\{\w+\}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_COORDINATES = re.compile(r"c?[xy][12]?|r|width|height|min|max|step|transform|style|data-.*")


def forms_of(text):
    return list(text) if isinstance(text, list | tuple) else [text]


def words_of(text):
    return set(_WORD.findall(text.casefold()))


@cache
def only_english(language):
    """The words of the source that this language's translations never use."""
    messages = [
        message
        for domain in DOMAINS
        for message in read(LOCALE / language / "LC_MESSAGES" / f"{domain}.po")
        if message.id
    ]
    english, translated = (
        words_of(
            _MARKUP.sub(" ", " ".join(form for each in messages for form in forms_of(getattr(each, part))))
        )
        for part in ("id", "string")
    )
    return english - translated


def foreign_to(language, html, typed=()):
    """`typed` lists what people wrote or stored, which is never translated."""
    page = BeautifulSoup(html, "lxml")
    found = [f"lang={page.html.get('lang')}"] if page.head and page.html.get("lang") != language else []
    for element in page.find_all(True):
        for name, value in element.attrs.items():
            is_number = _COORDINATES.fullmatch(name) or (name == "value" and element.name == "progress")
            if is_number and re.search(r"(?:^|: ?|[( ])-?\d+,\d+(?:$|[%;) ])", value):
                found.append(f"{name}={value}")
    for element in page.select(NOT_THE_PAGES_WORDS):
        if element.get("lang") != language:
            element.extract()
    spoken = [each[name] for name in SPOKEN_ATTRIBUTES for each in page.select(f"[{name}]")]
    for text in (*page.stripped_strings, *spoken):
        ours = re.sub(r"\S*(://|/\w+/)\S*", "", " ".join(text.split()))
        for each in sorted(typed, key=len, reverse=True):
            ours = ours.replace(each, "")
        if words := words_of(ours) & only_english(language):
            found.append(f"{', '.join(sorted(words))}: {' '.join(text.split())[:100]}")
    return found
