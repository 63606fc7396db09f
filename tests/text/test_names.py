import hashlib

import pytest

from corpora.errors import Refusal
from games.accounts.names import _prototypes, name_key, tidy_name

LOOK_ALIKES = [
    ("Sam", "sam", "S\u200bam", "Sa\u034fm", "Sam\u3164", "Ѕаm", "Sarn", "Ｓａｍ", "S.A.M."),
    ("Olivia", "0livia", "O1ivia", "OIivia", "OLIVIA", "Οliνia", "O|ivia"),
    ("Вера", "ВЕРА", "вера", "Bepa"),
    ("Νίκος", "ΝΊΚΟΣ"),
    ("Zoë", "Zoe\u0308", "ZOË", "Zoё"),
]
REAL = "Zoë|Zoe|李|黎|Li|Hà|Hạ|राम|रमा|محمد|أحمد|שרה|さくら|민준|Иван|Ivan"
REAL += "|O'Neil|Shannon B|Sam|sam 2|Sam 3|Youssef"


@pytest.mark.parametrize("names", LOOK_ALIKES, ids=lambda names: ascii(names[0]))
def test_names_that_look_alike_share_a_key(names):
    assert len({name_key(name) for name in names}) == 1


def test_real_names_in_any_script_are_accepted_and_stay_distinct():
    names = REAL.split("|") + [f"Calm Owl {number}" for number in range(2, 1000)]
    assert [tidy_name(name) for name in REAL.split("|")] == REAL.split("|")
    assert len({name_key(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        (
            "game's own",
            ["Shannon", "Shannön", "Shann0n 1951", "gpt2", "GPT-4", "Маrkov", "Y0U", "The Operator"],
        ),
        ("classroom", ["sh1t", "fuсk"]),
        ("at least one", ["", "\u3164", "...", "\u0301"]),
        ("at most", ["a" * 25]),
        ("accents", ["x" + "\u0301" * 9]),
    ],
)
def test_a_refused_name_is_given_its_reason(reason, names):
    for name in names:
        with pytest.raises(Refusal, match=reason):
            tidy_name(name)


def test_no_upgrade_changes_the_look_alike_letters_unnoticed():
    """They come from confusable-homoglyphs. Keys are stored, so a change needs a migration to redo them."""
    listing = "\n".join(f"{code} {prototype}" for code, prototype in sorted(_prototypes().items()))
    assert hashlib.sha256(listing.encode()).hexdigest()[:16] == "07d6fa8858f6b2dd"
