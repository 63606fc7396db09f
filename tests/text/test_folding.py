import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.text.decoding import decode
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language

GERMAN = Language("de", "German", "abcdefghijklmnopqrstuvwxyzäöüß ", ())
RUSSIAN = Language("ru", "Russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя ", ())

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
languages = st.sampled_from([ENGLISH, GERMAN, RUSSIAN])


@pytest.mark.parametrize(
    ("language", "printed", "folded"),
    [
        (ENGLISH, "Don\u2019t—stop, 42 times!", "dont stop times "),
        (ENGLISH, " ", " "),
        (ENGLISH, "Zoë's \ufb01ne Œuvre", "zoes fine oeuvre"),
        (ENGLISH, "soft\u00adhy\u200bphen\ufeff", "softhyphen"),
        (ENGLISH, "a\u00a0\t\r\nb 🙂 c", "a b c"),
        (ENGLISH, "Größe", "grosse"),
        (GERMAN, "Größe, Café", "größe cafe"),
        (RUSSIAN, "Мой ёж", "мой ёж"),
        (RUSSIAN, "\u0436\u0435\u0300", "\u0436\u0435"),
    ],
)
def test_text_folds_to_its_languages_alphabet(language, printed, folded):
    assert fold(printed, language) == folded


@seeded
@given(st.text(), languages)
def test_folded_text_is_in_the_alphabet_with_single_spaces_and_folds_no_further(text, language):
    folded = fold(text, language)
    assert set(folded) <= set(language.alphabet)
    assert "  " not in folded
    assert fold(folded, language) == folded


@seeded
@given(st.text(st.characters(max_codepoint=0x52F)), languages)
def test_composed_and_decomposed_accents_fold_alike(text, language):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert fold(composed, language) == fold(decomposed, language)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bytes_decode_to_the_same_text_however_they_were_saved(encoding):
    text = "“The café is closed,” she said, and the naïve visitor went away without a word."
    assert decode(text.encode(encoding)) == text


def test_an_accent_at_the_end_of_a_long_file_is_still_read():
    text = "plain words " * 20_000 + "déjà vu"
    assert decode(text.encode()) == text


def test_a_picture_is_refused_as_not_text():
    with pytest.raises(Refusal, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
