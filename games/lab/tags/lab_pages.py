"""The lab's pages, in the order that they are meant to be read."""

from typing import Any, NamedTuple

from django import template

from corpora.marks import translatable

register = template.Library()


class Page(NamedTuple):
    url_name: str
    title: str
    question: str
    invitation: str


PAGES = (
    Page(
        "lab-curve",
        translatable("Shannon’s curve"),
        translatable("How much does context help?"),
        translatable("Guess with more and more letters showing, and watch your bits fall."),
    ),
    Page(
        "lab-codec",
        translatable("Be the codec"),
        translatable("Why is guessing the same as compressing?"),
        translatable("Squeeze a message into real bytes, and get it back."),
    ),
    Page(
        "lab-next-word",
        translatable("The model’s seat"),
        translatable("What does a language model really do?"),
        translatable("See a real model’s chances for what comes next, and choose for it."),
    ),
    Page(
        "lab-corpus",
        translatable("A corpus in numbers"),
        translatable("How far does counting get you?"),
        translatable("Count a shelf of books, then let the counts write."),
    ),
    Page(
        "lab-surprise",
        translatable("Surprise is not a lesson"),
        translatable("What is worth reading?"),
        translatable("Choose what a small machine reads, and see what it learns."),
    ),
)


@register.inclusion_tag("lab/neighbours.html")
def lab_neighbours(url_name: str) -> dict[str, Any]:
    places = {page.url_name: place for place, page in enumerate(PAGES)}
    if url_name not in places:
        return {}
    previous, _, following = (None, *PAGES, None)[places[url_name] : places[url_name] + 3]
    return {"previous": previous, "next": following}
