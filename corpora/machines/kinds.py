"""The kinds of machine, each of which knows how to build its own.

Every command imports this, so NumPy and the rest are imported only when a machine is built.
"""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from corpora.machines.download import BytesReporter, ModelFiles
from corpora.machines.voices import PLAIN, Voice
from corpora.text.languages import ENGLISH, LANGUAGES, Language

if TYPE_CHECKING:
    from corpora.machines.interface import ModelPredictor, Predictor


@dataclass(frozen=True)
class Machine:
    predicts_symbols: ClassVar[bool] = False
    predicts_words: ClassVar[bool] = False
    is_language_model: ClassVar[bool] = False
    lab_page: ClassVar[str] = "lab"  # The URL name of the page that shows how its kind guesses.

    key: str  # Stored with its play, so it never changes.
    name: str
    description: str  # One sentence, which begins with its name.
    _: KW_ONLY
    language_codes: tuple[str, ...] = tuple(LANGUAGES)
    symbols_needed: int = 0  # Of prose to train on.
    face: str = "machine"  # Its picture in static/faces/.
    voice: Voice = PLAIN
    method: str = ""  # Two sentences on how it guesses.

    def __str__(self) -> str:
        return self.name

    @property
    def face_path(self) -> str:
        """Among the static files."""
        return f"faces/{self.face}.svg"

    @property
    def explanation(self) -> str:
        """Told to whoever beats it."""
        return self.method or self.description

    @property
    def language_names(self) -> list[str]:
        return [LANGUAGES[code].name for code in self.language_codes]

    def plays(self, language: Language) -> bool:
        return language.code in self.language_codes

    def lacks_text(self, language: Language, prose_symbols: int) -> bool:
        """English has the starter books to train on. A corpus in any other language has only itself."""
        return self.plays(language) and language is not ENGLISH and prose_symbols < self.symbols_needed


@dataclass(frozen=True, kw_only=True)
class Ngram(Machine):
    """Is trained, and plays each passage, when a text is imported."""

    lab_page = "lab-corpus"

    order: int


class LetterNgram(Ngram):
    predicts_symbols = True

    def train(self, training_text: str, language: Language) -> "Predictor":
        from corpora.machines.ngram import FrequencyPredictor, NgramPredictor

        if self.order == 1 and language is not ENGLISH:
            return FrequencyPredictor(language)
        return NgramPredictor(training_text, self.order, language)


class WordNgram(Ngram):
    predicts_words = True


@dataclass(frozen=True, kw_only=True)
class LanguageModel(Machine):
    """Is downloaded ready trained, and plays a passage in the worker once someone wants it."""

    predicts_symbols = True
    predicts_words = True
    is_language_model = True
    lab_page = "lab-next-word"

    files: ModelFiles
    predictor: str  # Its `ModelPredictor`, as "module:class".

    def fetch(self, data_directory: Path, progress: BytesReporter | None = None) -> Path:
        """The folder that holds its files. Raises ModelUnavailableError, as `load` does."""
        return self.files.folder(data_directory / "models" / self.key, progress)

    def load(self, folder: Path, between_passes: Callable[[], None] = lambda: None) -> "ModelPredictor":
        predictor: type[ModelPredictor] = pkgutil.resolve_name(self.predictor)
        return predictor.load(folder, between_passes)


Models = Sequence[LanguageModel]
