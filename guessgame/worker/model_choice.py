"""Which language models this computer runs: those that the operator wants, and that it can hold."""

import os
from contextlib import suppress
from pathlib import Path

from corpora.errors import UserError
from corpora.machines.download import given_folder
from corpora.machines.kinds import Models
from corpora.machines.registry import LANGUAGE_MODELS

# The worker's 2.5 GB, and one more for the server, the database and the system.
BYTES_FOR_A_LARGE_MODEL = 3_500_000_000
# Where a container finds its limit, under each version of Linux's control groups.
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def wanted_models() -> Models:
    """Those named in GUESSGAME_MODELS. Else all, or all that GUESSGAME_MODEL_DIR has."""
    keys = [model.key for model in LANGUAGE_MODELS]
    named = os.environ.get("GUESSGAME_MODELS", "").lower().replace(",", " ").split()
    if unknown := [name for name in named if name not in keys]:
        raise UserError(
            f"GUESSGAME_MODELS names {unknown[0]!r}, and there is no such model. "
            f"Choose from {', '.join(keys)}, or serve with --no-model to run none."
        )
    if named:
        return [model for model in LANGUAGE_MODELS if model.key in named]
    if given := given_folder():
        there = [each for each in LANGUAGE_MODELS if os.path.isdir(each.files.place_in(given, each.key))]
        return there or LANGUAGE_MODELS[:1]  # Which will say what the folder lacks.
    return LANGUAGE_MODELS


def too_large(models: Models, memory_bytes: int) -> Models:
    """The first and smallest model is run anywhere."""
    is_small = memory_bytes < BYTES_FOR_A_LARGE_MODEL
    return [model for model in models if is_small and model is not LANGUAGE_MODELS[0]]


def memory_bytes() -> int:
    """The computer's, or less in a container, whose limit psutil does not see."""
    import psutil

    limits: list[int] = [psutil.virtual_memory().total]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            limits.append(int(path.read_text()))
    return min(limits)
