"""What a chat app shows of a shared link. Anyone may read it, so it names nobody and quotes no text."""

from typing import Any, NamedTuple

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.templatetags.static import static

from corpora.marks import translatable
from games.shared.share_links import share_link
from games.shared.wording import worded

register = template.Library()


class Preview(NamedTuple):
    title: str
    words: str


# `scripts/draw_pictures.py` draws a picture for each.
PREVIEWS = {
    "site": Preview(
        translatable("What comes next?"),
        translatable(
            "Guess a text letter by letter, as Claude Shannon had people do in 1951. "
            "Can you beat the machines?"
        ),
    ),
    "daily": Preview(
        translatable("Daily #{number}: what comes next?"),
        translatable("One passage for everyone, and one go at it."),
    ),
    "challenge": Preview(
        translatable("Can you beat a score of {points}?"),
        translatable("Guess the same passage, letter by letter. No sign-up."),
    ),
    "room": Preview(
        translatable("Join room {room}"),
        translatable("Everyone guesses the same text. The best guesser wins."),
    ),
    "sentence": Preview(
        translatable("Can you guess my sentence?"),
        translatable("Find it letter by letter, and race the machines."),
    ),
}


@register.inclusion_tag("home/preview.html", takes_context=True)
def preview(context: template.Context, kind: str = "site", **particulars: object) -> dict[str, Any]:
    request = context.get("request")
    if request is None:  # A server error's page is drawn without one.
        return {}
    title, words = PREVIEWS[kind]
    if "points" in particulars:
        particulars["points"] = intcomma(str(particulars["points"]))
    # Any page may fall back on the site's, and its own address may hold a secret.
    link = share_link(request, "/" if kind == "site" else request.path)
    return {
        "title": worded(title).format(**particulars),
        "words": worded(words),
        "url": link.url,
        "picture": link.site + static(f"pictures/{kind}.png"),
    }
