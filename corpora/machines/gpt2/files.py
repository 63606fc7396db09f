"""Finds GPT-2's files, downloads them if need be, and proves that they are whole."""

import hashlib
import io
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

REPOSITORY = "openai-community/gpt2"
_REVISION = "607a30d783dfa663caf39e06633721c8d4cfcd7e"
_FIRST_ANSWER_SECONDS = 20

Progress = Callable[[int, int], None]  # Told the bytes done and the bytes in all.


class ModelUnavailableError(Exception):
    """Says in plain words why there is no GPT-2."""


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


MERGES = ModelFile("merges.txt", 456_318, "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5")
VOCABULARY = ModelFile(
    "vocab.json", 1_042_301, "196139668be63f3b5d6574427317ae82f612a97c5d1cdaf36ed2256dbf636783"
)
WEIGHTS = ModelFile(
    "model.safetensors", 548_105_171, "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"
)
FILES = (MERGES, VOCABULARY, WEIGHTS)
TOTAL_BYTES = sum(file.size for file in FILES)


def download_folder(data_directory: Path) -> Path:
    return data_directory / "models" / "gpt2"


def model_folder(cache: Path, progress: Progress | None = None) -> Path:
    """The folder named by GUESSGAME_MODEL_DIR, else `cache` once whatever it lacks has been downloaded."""
    if named := os.environ.get("GUESSGAME_MODEL_DIR"):
        folder = Path(named).expanduser()
        for file in FILES:
            checked_path(folder, file)
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            if needed := [file for file in FILES if _fault(cache, file)]:
                _download(needed, cache, progress or (lambda done, total: None))
    except OSError as error:
        raise ModelUnavailableError(f"GPT-2 cannot be saved in {cache} ({error.strerror}).") from error
    return cache


def checked_path(folder: Path, file: ModelFile) -> Path:
    if fault := _fault(folder, file):
        raise ModelUnavailableError(
            f"GPT-2's {file.name} in {folder} {fault}. Copy it there from {REPOSITORY} on Hugging Face."
        )
    return folder / file.name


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


def _download(needed: list[ModelFile], cache: Path, progress: Progress) -> None:
    """A file is moved into place only when it is whole."""
    partial = cache / "partial"
    shutil.rmtree(partial, ignore_errors=True)  # What a killed process left.
    for file in needed:
        (cache / file.name).unlink(missing_ok=True)
    done = TOTAL_BYTES - sum(file.size for file in needed)
    progress(done, TOTAL_BYTES)
    try:
        for file in needed:
            _fetch(file, partial, _progress_bar(progress, done))
            if fault := _fault(partial, file):
                raise ModelUnavailableError(f"The download of GPT-2's {file.name} {fault}. It was removed.")
            (partial / file.name).replace(cache / file.name)
            done += file.size
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _fetch(file: ModelFile, folder: Path, progress_bar: Any) -> None:
    import httpx2
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from socksio import SOCKSError

    # The library has no arguments for these.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # It keeps a cache and logs in the home directory.

    source: dict[str, Any] = {"revision": _REVISION, "endpoint": os.environ.get("HF_ENDPOINT")}
    try:
        # One short try first: offline, the download itself would retry in silence for minutes.
        url = hf_hub_url(REPOSITORY, MERGES.name, **source)
        get_hf_file_metadata(url, token=False, timeout=_FIRST_ANSWER_SECONDS)
        hf_hub_download(
            REPOSITORY,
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
    raise ModelUnavailableError(f"GPT-2 could not be downloaded: {cause}.")


def _progress_bar(progress: Progress, done_before: int) -> Any:
    """The library reports progress only to a tqdm class."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options["total"], file=io.StringIO())
            self._done = done_before

        def update(self, n: int = 1) -> None:
            self._done += n
            progress(self._done, TOTAL_BYTES)

    return Bar
