"""Gets a source's archive: from the operator's folder if one is named, or else by downloading it."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from corpora.library.catalogue import Source
from corpora.library.unpacking import Unavailable
from corpora.marks import translatable

_LONGEST_SILENCE_SECONDS = 30
_LONGEST_DOWNLOAD_SECONDS = 1800

Progress = Callable[[int], None]  # Told a percentage.


class Unreachable(Unavailable):
    """No other source would fare better."""


def whereabouts(source: Source) -> str:
    """Changes when the operator points somewhere else, or puts another file in the folder."""
    path = _in_folder(source)
    if path is None:
        return _url(source)
    try:
        status = path.stat()
    except OSError:
        return str(path)
    return f"{path} {status.st_size} {status.st_mtime_ns}"


@contextmanager
def opened_archive(source: Source, scratch_folder: Path, progress: Progress) -> Iterator[IO[bytes]]:
    """A download has no name on disk, so none of it is left behind however the process ends."""
    path = _in_folder(source)
    try:
        with path.open("rb") if path else tempfile.TemporaryFile(dir=scratch_folder) as archive:
            if path:
                _check_size(source, path.stat().st_size)
            else:
                _download(source, archive, progress)
            yield archive
    except OSError as error:
        fault = (
            translatable("the archive cannot be read from the library’s folder")
            if path
            else translatable("the archive cannot be saved")
        )
        raise Unavailable(f"{fault} ({error.strerror})") from None


def _in_folder(source: Source) -> Path | None:
    folder = os.environ.get("GUESSGAME_LIBRARY_DIR")
    return Path(folder).expanduser() / f"{source.name}.zip" if folder else None


def _url(source: Source) -> str:
    return source.archive_url(os.environ.get("GUESSGAME_LIBRARY_URL", ""))


def _download(source: Source, archive: IO[bytes], progress: Progress) -> None:
    import httpx2
    from socksio import SOCKSError

    deadline = time.monotonic() + _LONGEST_DOWNLOAD_SECONDS
    try:
        with httpx2.stream(
            "GET",
            _url(source),
            headers={"Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=_LONGEST_SILENCE_SECONDS,
        ) as response:
            if not response.is_success:
                fault = translatable("the download was refused")
                raise Unavailable(f"{fault} (HTTP {response.status_code})")
            # GitHub makes an archive as it sends it, and then gives no length.
            expected_bytes = int(response.headers.get("Content-Length", 0)) or source.megabytes * 1_000_000
            _check_size(source, expected_bytes)
            for piece in response.iter_raw():
                archive.write(piece)
                _check_size(source, archive.tell())
                if time.monotonic() > deadline:
                    raise Unavailable(translatable("the download was too slow"))
                progress(min(100 * archive.tell() // expected_bytes, 99))
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, SOCKSError):
        raise Unreachable(
            translatable("the download site cannot be reached, perhaps for lack of internet")
        ) from None
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, ValueError):
        raise Unreachable(
            translatable("the address set for the download, or for a proxy, cannot be used")
        ) from None
    except httpx2.HTTPError:
        raise Unavailable(translatable("the download broke off")) from None


def _check_size(source: Source, size: int) -> None:
    if size > source.most_bytes:
        raise Unavailable(translatable("the archive is far larger than it should be"))
