"""Draws static/pictures/: the icons for a home screen, and the previews of shared links.

Run `python scripts/draw_pictures.py [CHROMIUM]` after changing the icon, the palette or the words here.
Without a path it uses Playwright's own Chromium.
"""

import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"
# A heading, and rows of tiles. A capital took more than one guess, and _ is the open tile.
PREVIEWS = {
    "site": ("What comes next?", ("Guess the", "Next lette_")),
    "daily": ("The daily", ("One Passage", "One g_")),
    "challenge": ("A challenge for you", ("Can you", "Beat m_")),
    "room": ("You are invited", ("Come and", "Play with u_")),
    "sentence": ("I wrote you a sentence", ("Can you Read", "my Min_")),
}
# Each icon's width, and whether it fills its square for the phone to cut a shape from.
ICONS = {
    "icon-192": (192, False),
    "icon-512": (512, False),
    "icon-maskable": (512, True),
    "icon-apple": (180, True),
}
STYLE = """
body { display: grid; place-content: center; gap: 20px; height: 630px; margin: 0;
       background: var(--paper); color: var(--ink); text-align: center }
h1 { margin: 0 0 22px; font: 700 84px/1 var(--serif) }
div { display: flex; justify-content: center; gap: 8px }
b { width: 80px; border-radius: 14px; background: var(--you); color: var(--on-you);
    font: 700 72px/108px var(--mono) }
.later { background: var(--heat-1); color: var(--ink) }
.space { background: var(--you-wash) }
.open { background: var(--raised); color: var(--you); box-shadow: inset 0 0 0 7px var(--you) }
p { display: flex; justify-content: center; align-items: center; gap: 18px; margin: 26px 0 0;
    font: 700 42px var(--serif) }
svg { width: 60px }
"""


def tile(letter: str) -> str:
    if letter == "_":
        return '<b class="open">?</b>'
    if letter == " ":
        return '<b class="space"></b>'
    return f'<b class="{"later" if letter.isupper() else ""}">{letter.upper()}</b>'


def draw(page: Page, name: str, width: int, height: int, html: str) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<!DOCTYPE html>{html}")
    page.screenshot(path=STATIC / "pictures" / f"{name}.png", omit_background=True)


def main() -> None:
    icon = (STATIC / "icon.svg").read_text(encoding="utf-8")
    palette = (STATIC / "css/shared/palette.css").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=sys.argv[1] if sys.argv[1:] else None).new_page()
        for name, (heading, rows) in PREVIEWS.items():
            tiles = "".join(f"<div>{''.join(map(tile, row))}</div>" for row in rows)
            body = f"<h1>{heading}</h1>{tiles}<p>{icon}The Shannon Game</p>"
            draw(page, name, 1200, 630, f"<style>{palette}{STYLE}</style>{body}")
        for name, (width, is_full) in ICONS.items():
            style = f"body {{ margin: 0 }} svg {{ display: block }} {'rect { rx: 0 }' if is_full else ''}"
            draw(page, name, width, width, f"<style>{style}</style>{icon}")


if __name__ == "__main__":
    main()
