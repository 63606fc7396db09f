"""The limits of an import, and the error that says why a file or passage was turned away."""

from corpora.errors import Refusal

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_PDF_PAGES = 5000
MAX_TAGS = 500_000  # A parsed tag takes about a kilobyte, so markup is limited apart from bytes.

_FEWEST_CHARACTERS_A_PAGE = 40  # A scanner may stamp its name on each.


def marked(english: str) -> Refusal:
    """Words that are marked elsewhere, as a refusal's datum, so that they are translated with it."""
    return Refusal(english)


def damaged(kind: str) -> Refusal:
    # Translators: The kind is a format's name, such as PDF or Word.
    return Refusal("This {kind} file is damaged or incomplete. Download or save it again.", kind=kind)


def check_text_size(characters: int) -> None:
    if characters > MAX_FILE_BYTES:
        raise Refusal(
            "This file holds more than {most} MB of text. Import a part of it.",
            most=MAX_FILE_BYTES // MEGABYTE,
        )


def check_has_text(kind: str, characters: int, pages: int) -> None:
    """For a file whose pages may be pictures."""
    if characters < _FEWEST_CHARACTERS_A_PAGE * pages:
        # Translators: The kind is a format's name, such as PDF or Word.
        raise Refusal(
            "This {kind} file looks scanned or drawn: its pages are pictures, with no text to read. "
            "Run text recognition (OCR) on it, or find an edition in plain text.",
            kind=kind,
        )


def check_tag_count(tags: int) -> None:
    if tags > MAX_TAGS:
        raise Refusal(
            "This file has more than {most} pieces of formatting. Save it as plain text and try again.",
            most=MAX_TAGS,
        )
