"""Takes an entry's files out of its source's archive, and proves that they are the catalogue's."""

import hashlib
import zlib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corpora.errors import UserError
from corpora.library.catalogue import Entry
from corpora.marks import translatable

MOST_UNPACKED_BYTES = 20_000_000  # The largest entry has 7 MB.

_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)

Files = Mapping[str, bytes]  # By path below the archive's top folder.


class Unavailable(UserError):
    """Why a source cannot be had, as a clause that could stand alone. Players read it, so it names no path.

    The clause is a mark. Any detail follows in brackets, and is not translated.
    """


def checked_files(entry: Entry, archive: IO[bytes]) -> Files:
    files = read_files(entry, archive)
    if digest(files) != entry.sha256:
        raise Unavailable(translatable("the text has been altered, and is not the one in the catalogue"))
    return files


def read_files(entry: Entry, archive: IO[bytes]) -> Files:
    """In the order of their paths. Nothing is written to disk, and nothing else is unpacked."""
    try:
        with ZipFile(archive) as opened:
            members = {each.filename.partition("/")[2]: each for each in opened.infolist()}
            paths = sorted(path for path in members if any(fnmatchcase(path, each) for each in entry.files))
            if sum(members[path].file_size for path in paths) > MOST_UNPACKED_BYTES:
                raise Unavailable(translatable("the archive unpacks to far more than it should"))
            return {path: _unpacked(opened, members[path]) for path in paths}
    except _ZIP_ERRORS:
        raise Unavailable(translatable("the archive is damaged, or is no zip file")) from None


def digest(files: Files) -> str:
    """Of what `sha256sum` would print for the files. An archive's own bytes are not stable."""
    lines = (f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _unpacked(opened: ZipFile, member: ZipInfo) -> bytes:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # No other is unpacked a piece at a time.
        raise BadZipFile
    with opened.open(member) as stream:
        return stream.read(member.file_size)  # Or a directory that understated it would not stop us.
