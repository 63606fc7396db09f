"""The limits of an import, and the error that says why a file or passage was turned away."""

from corpora.errors import UserError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_PDF_PAGES = 5000
MAX_TAGS = 500_000  # A parsed tag takes about a kilobyte, so markup is limited apart from bytes.

_FEWEST_CHARACTERS_A_PAGE = 40  # A scanner may stamp its name on each.


class ImportRefusedError(UserError):
    pass


def damaged(kind: str) -> ImportRefusedError:
    return ImportRefusedError(f"This {kind} is damaged or incomplete. Download or save it again.")


def check_text_size(characters: int) -> None:
    if characters > MAX_FILE_BYTES:
        raise ImportRefusedError(
            f"This file holds more than {MAX_FILE_BYTES // MEGABYTE} MB of text. Import a part of it."
        )


def check_has_text(kind: str, characters: int, pages: int) -> None:
    """For a file whose pages may be pictures."""
    if characters < _FEWEST_CHARACTERS_A_PAGE * pages:
        raise ImportRefusedError(
            f"This {kind} looks scanned or drawn: its pages are pictures, with no text to read. "
            "Run text recognition (OCR) on it, or find an edition in plain text."
        )


def check_tag_count(tags: int) -> None:
    if tags > MAX_TAGS:
        raise ImportRefusedError(
            f"This file has more than {MAX_TAGS:,} pieces of formatting. Save it as plain text and try again."
        )
