"""The zip file round an EPUB or Word document, read in memory and within the cap on unpacked size."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from corpora.errors import Refusal
from corpora.reading.refusal import MAX_UNPACKED_BYTES, MEGABYTE, check_tag_count, damaged

_KIND = "EPUB/Word"
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError)


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = ZipFile(BytesIO(data))
        except _ZIP_ERRORS:
            raise damaged(_KIND) from None
        members = self._zip.infolist()
        _check_size(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise Refusal("This file is locked with a password. Use an unlocked copy.")
        # Neither format allows another method, and zipfile cannot unpack the others a piece at a time.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise damaged(_KIND)
        self.names = frozenset(self._zip.namelist())
        self._bytes_read = 0

    def read(self, name: str) -> bytes:
        try:
            size = self._zip.getinfo(name).file_size
            self._bytes_read += size
            _check_size(self._bytes_read)
            with self._zip.open(name) as member:
                return member.read(size)  # With no size, a directory that understates it would not stop us.
        except _ZIP_ERRORS:
            raise damaged(_KIND) from None

    def read_xml(self, name: str) -> bytes:
        data = self.read(name)
        check_tag_count(data.count(b"<") - data.count(b"</"))
        return data


def _check_size(unpacked: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise Refusal(
            "This file unpacks to more than the limit of {most} MB. "
            "Save it as plain text, or import a part of it.",
            most=MAX_UNPACKED_BYTES // MEGABYTE,
        )
