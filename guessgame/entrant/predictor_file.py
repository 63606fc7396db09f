"""Loads and calls a student's Python file, and says where it went wrong."""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType

from corpora.errors import Refusal, UserError
from corpora.machines.weights import checked_weights
from guessgame.cli.arguments import read_file

MAX_SOURCE_BYTES = 50_000_000
SIGNATURE = "def predict(opening: str, seen: str) -> dict[str, float]"


class PredictorFile:
    def __init__(self, name: str) -> None:
        self.name = name
        source = read_file(name, MAX_SOURCE_BYTES)
        if len(source) > MAX_SOURCE_BYTES:
            raise UserError(f"{name} is over {MAX_SOURCE_BYTES // 1_000_000} MB. Keep data in other files.")
        self.fingerprint = hashlib.sha256(source).hexdigest()
        path = Path(name).resolve()
        module = sys.modules["student_predictor"] = ModuleType("student_predictor")
        module.__file__ = str(path)
        sys.path.insert(0, str(path.parent))  # As Python does for a script, so that it finds its neighbours.
        try:
            with _printing_to_stderr():
                exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise UserError(f"{name} could not be loaded.\n{_their_traceback(error)}") from None
        if not callable(getattr(module, "predict", None)):
            raise UserError(f"{name} has no function called predict. It needs one like this:\n{SIGNATURE}")
        self._predict = module.predict

    def forecast(self, questions: Sequence[tuple[str, str]], alphabet: str) -> list[dict[str, float]]:
        """Checked weights for each opening and what has been seen after it."""
        with _printing_to_stderr():
            return [self._forecast(opening, seen, alphabet) for opening, seen in questions]

    def _forecast(self, opening: str, seen: str, alphabet: str) -> dict[str, float]:
        try:
            return checked_weights(self._predict(opening, seen), alphabet)
        except Refusal as refusal:
            fault = str(refusal)
        except (Exception, SystemExit) as error:
            fault = _their_traceback(error)
        raise UserError(f"{self.name} failed on predict({opening!r}, {seen!r}).\n{fault}")


def _their_traceback(error: BaseException) -> str:
    """Without its first frame, which is ours."""
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Standard output is kept for the figures. The descriptor moves too, for C libraries and subprocesses."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)
