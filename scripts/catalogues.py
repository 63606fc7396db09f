"""Finds the marked sentences, and writes each language's catalogues. Babel does gettext's part."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "guessgame" / "locale"
DOMAINS = ("django", "djangojs")

_IN_PYTHON: dict[str, Any] = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    **dict.fromkeys(("translatable", "for_scripts", "Refusal"), None),
    "counted": (1, 2),
}
_IN_SCRIPTS: dict[str, Any] = {"gettext": None, "ngettext": (1, 2)}
PYTHON_MARKS = frozenset(_IN_PYTHON)
_HEADER: dict[str, Any] = {
    "header_comment": "# See docs/translating.md.",
    "project": "The Shannon Game",
    "version": "",
    "last_translator": "Model-written",
    "language_team": "None",
    "msgid_bugs_address": "None",
    "fuzzy": False,
}


def python_files() -> list[Path]:
    found = (path for package in ("corpora", "games", "guessgame") for path in (ROOT / package).rglob("*.py"))
    return sorted(path for path in found if "migrations" not in path.parts)


def marked_sentences() -> dict[str, Catalog]:
    pages, scripts = Catalog(), Catalog()
    for path in python_files():
        source = path.read_text("utf-8")
        if any(mark in source for mark in ("gettext", "corpora.marks", "Refusal")):
            _collect(pages, path, source, "python", _IN_PYTHON)
        if "for_scripts" in source:
            _collect(scripts, path, source, "python", {"for_scripts": None})
    for path in sorted((ROOT / "templates").rglob("*.html")):
        # In brackets, the lines' indentation means nothing to Python's tokenizer.
        _collect(pages, path, f"({templatize(path.read_text('utf-8'))}\n)", "python", _IN_PYTHON)
    for path in sorted((ROOT / "static" / "js").rglob("*.js")):
        _collect(scripts, path, path.read_text("utf-8"), "javascript", _IN_SCRIPTS)
    return dict(zip(DOMAINS, (pages, scripts), strict=True))


def catalogue_paths(domain: str) -> Iterator[Path]:
    return (folder / "LC_MESSAGES" / f"{domain}.po" for folder in sorted(LOCALE.iterdir()))


def compiled(catalogue: Catalog) -> bytes:
    write_mo(output := BytesIO(), catalogue)
    return output.getvalue()


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def _collect(catalogue: Catalog, path: Path, source: str, method: str, keywords: dict[str, Any]) -> None:
    options: Any = {"parse_template_string": True}
    found = extract(method, BytesIO(source.encode()), keywords, ["Translators:"], options)
    for _, message, comments, context in found:
        place = (path.relative_to(ROOT).as_posix(), None)  # Line numbers would change with every edit.
        catalogue.add(message, None, [place], auto_comments=comments, context=context)  # type: ignore[list-item]


def main() -> None:
    for domain, marked in marked_sentences().items():
        for path in catalogue_paths(domain):
            catalogue = read(path) if path.exists() else Catalog(path.parts[-3], **_HEADER)
            catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
            path.parent.mkdir(exist_ok=True)
            with path.open("wb") as file:
                write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
            path.with_suffix(".mo").write_bytes(compiled(read(path)))
            if missing := sum(not all(forms_of(message.string)) for message in catalogue):
                print(f"{path.relative_to(ROOT)}: {missing} to translate")


def forms_of(text: Any) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, list | tuple) else (text,)


if __name__ == "__main__":
    main()
