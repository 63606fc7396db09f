import hashlib

import pytest

from corpora.text.languages import LANGUAGES
from corpora.text.rudeness import _rude_phrases, is_rude, is_rude_name


@pytest.mark.parametrize("text", ["Oh, SHIT.", "wankers", "the darkies sang", "a blow-job", "fück"])
def test_obscenity_and_slurs_are_rude_in_any_case_or_number(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "text",
    ["", "hit", "a classic cocktail", "an escort came to snatch the hoe", "spices", "titles", "assess"],
)
def test_ordinary_prose_is_not_rude(text):
    assert not is_rude(text)


@pytest.mark.parametrize(
    "name",
    [
        "bigdick",
        "MrCock",
        "f u c k",
        "fu ck",
        "fuuuck",
        "xXsh1tXx",
        "a55",
        "b00b5",
        "kissmyass",
        "dick2009",
        "🖕",
    ],
)
def test_a_name_is_rude_when_run_together_spaced_out_or_spelled_with_digits(name):
    assert is_rude_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Cassie", "Dickens", "Essex", "Hancock", "Scunthorpe", "Yamashita", "Harshit", "Nazim", "Titus"),
        *("Van Dyke", "Matt Watson", "Ana L", "Analise", "Sam455", "Class 5B", "Zoë", "李", "Therapist", ""),
    ],
)
def test_ordinary_names_are_welcome(name):
    assert not is_rude_name(name)


LIST_DIGESTS = {
    "en": "e9abc9958cf45a46",
    "de": "3babfdf5fff75737",
    "fr": "f8e5db16fd481dbe",
    "es": "bcae3603bafcc344",
    "ru": "24e37ab1f7b18b22",
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_upgrade_changes_the_rude_words_unnoticed(code):
    """Most come from glin-profanity. Read what came and went, correct it in rudeness.py, then update this."""
    listing = "\n".join(sorted(set().union(*_rude_phrases(LANGUAGES[code]).values())))
    assert hashlib.sha256(listing.encode()).hexdigest()[:16] == LIST_DIGESTS[code]
