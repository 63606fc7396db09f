"""Finds a language model's files, downloads them if need be, and proves that they are whole."""

import hashlib
import io
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.errors import UserError

_FIRST_ANSWER_SECONDS = 20

BytesReporter = Callable[[int, int], None]  # Told the bytes done and the bytes in all.


class ModelUnavailableError(UserError):
    """Says in plain words why a model cannot be had."""


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class ModelFiles:
    """All that one model needs from Hugging Face."""

    model_name: str
    repository: str
    revision: str
    each: tuple[ModelFile, ...]

    @property
    def total_bytes(self) -> int:
        return sum(file.size for file in self.each)

    def place_in(self, given: Path, key: str) -> Path:
        """Each model has a folder named by its key, but one model's files may lie loose."""
        own = given / key
        paths = {given / file.name: file.size for file in self.each}
        are_loose = any(os.path.isfile(path) and path.stat().st_size == size for path, size in paths.items())
        return given if are_loose and not os.path.isdir(own) else own

    def folder(self, cache: Path, progress: BytesReporter | None = None) -> Path:
        """Their place in GUESSGAME_MODEL_DIR, else `cache` once whatever it lacks is downloaded."""
        from filelock import FileLock

        if given := given_folder():
            folder = self.place_in(given, cache.name)
            for file in self.each:
                self.checked_path(folder, file)
            return folder
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with FileLock(cache / "download.lock"):
                if needed := [file for file in self.each if _fault(cache, file)]:
                    _download(self, needed, cache, progress or (lambda done, total: None))
        except OSError as error:
            complaint = f"{self.model_name} cannot be saved in {cache} ({error.strerror})."
            raise ModelUnavailableError(complaint) from error
        return cache

    def checked_path(self, folder: Path, file: ModelFile) -> Path:
        if fault := _fault(folder, file):
            raise ModelUnavailableError(
                f"{self.model_name}'s {file.name} in {folder} {fault}."
                f" Copy it there from {self.repository} on Hugging Face."
            )
        return folder / file.name


def given_folder() -> Path | None:
    """Where the operator keeps the models. If there is one, nothing is downloaded."""
    named = os.environ.get("GUESSGAME_MODEL_DIR")
    return Path(named).expanduser() if named else None


def _fault(folder: Path, file: ModelFile) -> str | None:
    try:
        with (folder / file.name).open("rb") as stream:
            if (size := os.fstat(stream.fileno()).st_size) < file.size:
                return f"is cut short, at {size:,} of {file.size:,} bytes"
            if hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
                return "is damaged, or belongs to another model"
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return None


def _download(files: ModelFiles, needed: list[ModelFile], cache: Path, progress: BytesReporter) -> None:
    """A file is moved into place only when it is whole."""
    partial = cache / "partial"
    shutil.rmtree(partial, ignore_errors=True)  # What a killed process left.
    for file in needed:
        (cache / file.name).unlink(missing_ok=True)
    done = files.total_bytes - sum(file.size for file in needed)
    progress(done, files.total_bytes)
    try:
        for file in needed:
            _fetch(files, file, partial, _progress_bar(progress, done, files.total_bytes))
            if fault := _fault(partial, file):
                complaint = f"The download of {files.model_name}'s {file.name} {fault}. It was removed."
                raise ModelUnavailableError(complaint)
            (partial / file.name).replace(cache / file.name)
            done += file.size
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _fetch(files: ModelFiles, file: ModelFile, folder: Path, progress_bar: Any) -> None:
    import httpx2
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from socksio import SOCKSError

    # The library has no arguments for these.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # It keeps a cache and logs in the home directory.

    source: dict[str, Any] = {"revision": files.revision, "endpoint": os.environ.get("HF_ENDPOINT")}
    try:
        # One short try first: offline, the download itself would retry in silence for minutes.
        url = hf_hub_url(files.repository, files.each[0].name, **source)
        get_hf_file_metadata(url, token=False, timeout=_FIRST_ANSWER_SECONDS)
        hf_hub_download(
            files.repository,
            file.name,
            local_dir=folder,
            cache_dir=folder,
            token=False,
            tqdm_class=progress_bar,
            **source,
        )
        return
    except errors.OfflineModeIsEnabled:
        cause = "HF_HUB_OFFLINE forbids it"
    except errors.HfHubHTTPError as error:
        cause = f"Hugging Face, or a filter on this network, refused it (HTTP {error.response.status_code})"
    except httpx2.TimeoutException:
        cause = "Hugging Face did not answer in time. This computer may be offline"
    except (httpx2.ConnectError, httpx2.ProxyError, SOCKSError, errors.LocalEntryNotFoundError):
        cause = "Hugging Face cannot be reached. This computer may be offline"
    except (httpx2.InvalidURL, ValueError):
        cause = "HF_ENDPOINT, or a proxy's variable such as ALL_PROXY, is no http, https or socks5 address"
    except (httpx2.HTTPError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The disk's fault, not the network's.
        cause = "the download was cut short or altered on the way"
    raise ModelUnavailableError(f"{files.model_name} could not be downloaded: {cause}.")


def _progress_bar(progress: BytesReporter, done_before: int, total_bytes: int) -> Any:
    """The library reports progress only to a tqdm class."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options["total"], file=io.StringIO())
            self._done = done_before

        def update(self, n: int = 1) -> None:
            self._done += n
            progress(self._done, total_bytes)

    return Bar
