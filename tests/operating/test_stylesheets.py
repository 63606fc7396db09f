"""The features' stylesheets reach a browser as one file, in the order that site.css gives."""

import gzip
import re
from pathlib import Path

from django.core.management import call_command

SOURCES = Path(__file__).parents[2] / "static" / "css"
IMPORTED = re.findall(r'@import "(.+)";', (SOURCES / "site.css").read_text("utf-8"))
LINKED_APART = {
    "site.css",
    "people/admin.css",
    "rooms/projector.css",
    "classroom/scenes.css",
    "leagues/corridor.css",
}


def test_no_sheet_is_left_out():
    sheets = {path.relative_to(SOURCES).as_posix() for path in SOURCES.rglob("*.css")}
    assert sorted(IMPORTED) == sorted(sheets - LINKED_APART)


def test_collecting_joins_them_before_it_compresses(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["admin", "js"])
    joined = gzip.decompress((tmp_path / "css" / "site.css.gz").read_bytes()).decode().replace("\r", "")
    assert "@import" not in joined
    assert "\n".join((SOURCES / name).read_text("utf-8") for name in IMPORTED) in joined
