"""The lab's pages, in the order that they are meant to be read."""

from typing import Any, NamedTuple

from django import template

register = template.Library()


class Page(NamedTuple):
    url_name: str
    title: str
    question: str
    invitation: str


PAGES = (
    Page(
        "lab-curve",
        "Shannon’s curve",
        "How much does context help?",
        "Guess with more and more letters showing, and watch your bits fall.",
    ),
    Page(
        "lab-codec",
        "Be the codec",
        "Why is guessing the same as compressing?",
        "Squeeze a message into real bytes, and get it back.",
    ),
    Page(
        "lab-next-word",
        "The model’s seat",
        "What does a language model really do?",
        "See a real model’s chances for what comes next, and choose for it.",
    ),
    Page(
        "lab-corpus",
        "A corpus in numbers",
        "How far does counting get you?",
        "Count a shelf of books, then let the counts write.",
    ),
    Page(
        "lab-surprise",
        "Surprise is not a lesson",
        "What is worth reading?",
        "Choose what a small machine reads, and see what it learns.",
    ),
)


@register.inclusion_tag("lab/neighbours.html")
def lab_neighbours(url_name: str) -> dict[str, Any]:
    places = {page.url_name: place for place, page in enumerate(PAGES)}
    if url_name not in places:
        return {}
    previous, _, following = (None, *PAGES, None)[places[url_name] : places[url_name] + 3]
    return {"previous": previous, "next": following}
