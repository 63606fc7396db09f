import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.text.cold_reading import cold_fault, stands_alone
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.merit import Place, merit
from corpora.text.passages import CutPassage

CLEAR = "A farmer kept one goat on the roof of his barn. Every morning he carried a bucket up the ladder."


def cut(printed):
    lead_in, _, rest = printed.partition(" ")
    return CutPassage(lead_in, "", rest)


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("en", CLEAR),
        ("en", "Odile found a key under the mat. She tried it in every door."),
        ("en", "There was once a town with no clocks. People got up when they liked."),
        ("en", "Suddenly a parrot landed on the table. “Good morning,” it said."),
        ("de", "Ein Bäcker hatte einen kleinen Hund. Jeden Morgen gab er ihm ein Brötchen."),
        ("fr", "Il était une fois un renard très poli. Il saluait toutes les poules."),
        ("es", "Había una vez un gato con miedo al agua. Un día llovió."),
        ("ru", "Один старый рыбак жил у самого моря. Он каждый день чинил сеть."),
    ],
)
def test_a_passage_that_introduces_its_people_stands_alone(code, printed):
    assert stands_alone(cut(printed), LANGUAGES[code])


@pytest.mark.parametrize(
    ("code", "printed", "fault"),
    [
        ("en", "“Not before Tuesday, I hope,” said the farmer.", "opens in mid-conversation"),
        ("en", "Never again. The goat had eaten the ladder.", "opens in mid-conversation"),
        ("en", "The roof is no place for a goat,” said the farmer.", "speech with no clear speaker"),
        ("en", "But the farmer would not listen to anyone.", "carries on from something"),
        ("en", "Suddenly this seemed a poor idea to the farmer.", "carries on from something"),
        ("en", "The other goat stayed in the field all day.", "points back"),
        ("en", "The farmer replied that the roof was dry.", "points back"),
        ("en", "Every morning he carried a bucket up the ladder.", "unexplained pronoun"),
        ("en", "The girl climbed the ladder slowly. He held the bucket.", "unexplained pronoun"),
        ("en", "Odile looked at him for a long time.", "unexplained pronoun"),
        ("en", "In the morning they went down to the river.", "unexplained pronoun"),
        ("en", "Odile told Bruno that Edda had seen Ivo with Tamsin.", "too many names"),
        ("en", "A farmer kept goats, pigs, hens, ducks, geese, and cows.", "list or repetition"),
        ("en", "A goat is on the roof today. A goat is on the roof tonight.", "list or repetition"),
        ("de", "Deshalb bleibt der Hund immer vor der Tür.", "carries on from something"),
        ("de", "Am Morgen gab er dem Hund ein Brötchen.", "unexplained pronoun"),
        ("fr", "Le renard répondit que les poules dormaient.", "points back"),
        ("fr", "Le matin, elle ouvrit la porte du jardin.", "unexplained pronoun"),
        ("es", "Pero el gato no quería salir de casa.", "carries on from something"),
        ("ru", "Утром он пошёл к морю с сетью.", "unexplained pronoun"),
        ("ru", "— Нет, сегодня я не пойду, — сказал рыбак.", "opens in mid-conversation"),
    ],
)
def test_what_leans_on_earlier_text_does_not(code, printed, fault):
    assert cold_fault(printed, LANGUAGES[code]) == fault
    assert merit(cut(printed), LANGUAGES[code]) == 0


@pytest.mark.parametrize(
    "ending",
    [
        "The goat died in the spring.",
        "At night he drank beer in the barn.",
        "The goat did not wanted to come down.",
        "The goat ate a apple.",
        "The goat was hungry!!",
        "Narrator: The goat is hungry.",
    ],
)
def test_a_clear_passage_has_no_merit_if_it_is_grim_or_has_a_slip(ending):
    assert stands_alone(cut(f"{CLEAR} {ending}"), ENGLISH)
    assert merit(cut(f"{CLEAR} {ending}"), ENGLISH) == 0


def test_the_start_of_a_story_beats_a_paragraph_s_and_an_edited_story_an_unedited_one():
    text, paragraph, within = (merit(cut(CLEAR), ENGLISH, place) for place in Place)
    assert text > paragraph > within > merit(cut(CLEAR), ENGLISH, is_edited=False) > 0


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*CLEAR.split(), "Then", "“", "”", "Она", "l’eau", "…", "¿", "7", ""])),
    st.sampled_from(list(LANGUAGES.values())),
)
def test_anything_can_be_judged_and_only_what_stands_alone_has_merit(words, language):
    passage = cut(" ".join(words))
    assert merit(passage, language) in (range(0, 101, 10) if stands_alone(passage, language) else [0])
