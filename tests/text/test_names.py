import hashlib
from random import Random

import pytest
from django.utils.translation import override

from corpora.errors import Refusal
from corpora.text.languages import LANGUAGES
from games.accounts.names import MAX_NAME_LENGTH, _prototypes, is_rude_here, name_key, tidy_name
from games.accounts.nicknames import generated_name, word_pairs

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


@pytest.mark.parametrize("code", LANGUAGES)
def test_nicknames_are_many_and_short_and_could_have_been_typed(code):
    pairs = word_pairs(code)
    assert len(set(pairs)) == len(pairs) > 1500
    assert max(map(len, pairs)) + len(" 999") <= MAX_NAME_LENGTH
    with override(code):
        assert generated_name(Random(1)) == generated_name(Random(1), code)
        assert all(tidy_name(pair) == pair for pair in pairs[::17])


def test_a_nicknames_adjective_agrees_with_its_animal():
    assert {"Flinker Fuchs", "Flinke Eule", "Flinkes Zebra"} <= set(word_pairs("de"))
    assert {"Renard vif", "Loutre vive"} <= set(word_pairs("fr"))
    assert {"Búho sabio", "Águila sabia"} <= set(word_pairs("es"))
    assert {"Зоркий Сокол", "Зоркая Рысь"} <= set(word_pairs("ru"))


@pytest.mark.parametrize(
    ("code", "rude", "real"),
    [
        ("de", "Arsch, DuHurensohn, F0tze, f i c k, fuck", "Marschall, Wanke, Jürgen Groß"),
        ("fr", "GrosCon, l'enculé, s4lope, fdp", "Peter, Fanny, Dominique, Constance, Conan, Le Tu"),
        ("es", "Puta, hijodeputa, ElCabrón, m1erda", "Concha, Conchita, Dolores, Iñaki, Maricarmen"),
        ("ru", "Сука, xуй, ЯМудак, cyka, б л я", "Семён, Глеб, Шитова, Хуан, Любовь, Сукачёв, Марк"),
    ],
)
def test_names_are_checked_in_the_pages_language(code, rude, real):
    with override(code):
        assert [name for name in rude.split(", ") if not is_rude_here(name)] == []
        assert [name for name in real.split(", ") if tidy_name(name) != name] == []


@pytest.mark.parametrize(
    "name", ["Шеннон", "марков 2", "Кнезер-Ней", "Die Maschine", "L'opérateur", "Tú", "Вы"]
)
def test_the_games_own_names_are_reserved_in_every_language(name):
    with pytest.raises(Refusal, match="the game's own"):
        tidy_name(name)
