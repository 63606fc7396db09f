"""Finds English, and numbers that a browser cannot read, on a page in another language."""

import re
from functools import cache

import lxml.html

from games.accounts.nicknames import word_pairs
from scripts.catalogues import DOMAINS, LOCALE, forms_of, read
from tests.support.unmarked import SPOKEN_ATTRIBUTES

LANGUAGES = sorted(folder.name for folder in LOCALE.iterdir())
# What has a `lang` of its own is quoted. Even in the page's language it may spell an English word: "Gold".
_NOT_THE_PAGES_WORDS = (
    "//script | //style | //template | //bdi | //code | //pre | //textarea | //*[@translate='no']"
    " | //body//*[@lang]"
)
_MARKUP = re.compile(r"<[^>]+>|%\(\w+\)s|\{\w+\}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_COORDINATES = re.compile(r"c?[xy][12]?|r|width|height|min|max|step|transform|style|data-.*")


def words_of(text):
    return set(_WORD.findall(text.casefold()))


@cache
def only_english(language):
    """The words of the source that this language's translations never use, and that no nickname can hold."""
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
    return english - translated - words_of(" ".join(word_pairs(language) + word_pairs("en")))


def foreign_to(language, html, typed=()):
    """`typed` lists what people wrote or stored, which is never translated."""
    page = lxml.html.document_fromstring(html)
    is_marked = page.get("lang") == language or "<html" not in html
    found = [] if is_marked else [f"lang={page.get('lang')}"]
    for value in page.xpath("//@*[contains(., ',')]"):
        is_number = _COORDINATES.fullmatch(value.attrname) or value.getparent().tag in ("progress", "meter")
        if is_number and re.search(r"(?:^|: ?|[( ])-?\d+,\d+(?:$|[%;) ])", value):
            found.append(f"{value.attrname}={value}")
    for element in page.xpath(_NOT_THE_PAGES_WORDS):
        element.clear(keep_tail=True)
    texts = page.xpath(" | ".join(["//text()", *(f"//@{name}" for name in SPOKEN_ATTRIBUTES)]))
    for text in {" ".join(each.split()) for each in texts}:
        ours = re.sub(r"\S*(://|/\w+/)\S*", "", text)
        for each in sorted(typed, key=len, reverse=True):
            ours = ours.replace(each, "")
        if words := words_of(ours) & only_english(language):
            found.append(f"{', '.join(sorted(words))}: {text[:100]}")
    return found
