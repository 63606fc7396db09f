"""The languages that can be played, each with its alphabet and keyboard."""

from dataclasses import dataclass

from corpora.marks import translatable

SPACE = " "


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    alphabet: str  # The letters, then the space. Machines break ties in this order.
    keyboard_rows: tuple[str, ...]
    capitals_mark_names: bool = True  # Not so in German, where every noun has one.
    word_endings: tuple[str, ...] = ()  # What may be added to an ordinary word to make another.
    # A letter that printers may replace, and what they put for it. The two share a key.
    optional_letters: tuple[tuple[str, str], ...] = ()

    @property
    def alphabet_size(self) -> int:
        return len(self.alphabet)

    def plainly_spelled(self, text: str) -> str:
        for optional, plain in self.optional_letters:
            text = text.replace(optional, plain)
        return text


ENGLISH = Language(
    "en",
    translatable("English"),
    "abcdefghijklmnopqrstuvwxyz ",
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    word_endings=("", "e", "s", "es", "ed", "ing", "ly", "ness", "er", "ers", "ful", "less", "ment"),
)
GERMAN = Language(
    "de",
    translatable("German"),
    "abcdefghijklmnopqrstuvwxyzäöüß ",
    ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
    capitals_mark_names=False,
)
FRENCH = Language(
    "fr", translatable("French"), "abcdefghijklmnopqrstuvwxyz ", ("azertyuiop", "qsdfghjklm", "wxcvbn")
)
SPANISH = Language(
    "es", translatable("Spanish"), "abcdefghijklmnñopqrstuvwxyz ", ("qwertyuiop", "asdfghjklñ", "zxcvbnm")
)
RUSSIAN = Language(
    "ru",
    translatable("Russian"),
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя ",
    ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
    optional_letters=(("ё", "\N{CYRILLIC SMALL LETTER IE}"),),
)

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN, FRENCH, SPANISH, RUSSIAN)}
