import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md")]


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 20
    assert not [
        (file.name, anchor)
        for file, anchor in links
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]


def test_no_page_is_too_long_to_read_at_a_sitting():
    lengths = {page.name: len(page.read_text(encoding="utf-8").split()) for page in PAGES}
    assert not {name: words for name, words in lengths.items() if words > 2000}
