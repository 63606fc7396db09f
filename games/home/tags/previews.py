"""What a chat app shows of a shared link. Anyone may read it, so it names nobody and quotes no text."""

from typing import Any, NamedTuple

from django import template
from django.templatetags.static import static

from games.shared.share_links import share_link

register = template.Library()


class Preview(NamedTuple):
    title: str
    words: str


# `scripts/draw_pictures.py` draws a picture for each.
PREVIEWS = {
    "site": Preview(
        "What comes next?",
        "Guess a text letter by letter, as Claude Shannon had people do in 1951. Can you beat the machines?",
    ),
    "daily": Preview("Daily #{number}: what comes next?", "One passage for everyone, and one go at it."),
    "challenge": Preview(
        "Can you beat {points:,} points?", "Guess the same passage, letter by letter. No sign-up."
    ),
    "room": Preview("Join room {room}", "Everyone guesses the same text. The best guesser wins."),
    "sentence": Preview("Can you guess my sentence?", "Find it letter by letter, and race the machines."),
}


@register.inclusion_tag("home/preview.html", takes_context=True)
def preview(context: template.Context, kind: str = "site", **particulars: object) -> dict[str, Any]:
    request = context.get("request")
    if request is None:  # A server error's page is drawn without one.
        return {}
    title, words = PREVIEWS[kind]
    # Any page may fall back on the site's, and its own address may hold a secret.
    link = share_link(request, "/" if kind == "site" else request.path)
    return {
        "title": title.format(**particulars),
        "words": words,
        "url": link.url,
        "picture": link.site + static(f"pictures/{kind}.png"),
    }
