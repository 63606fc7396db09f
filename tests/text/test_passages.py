import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.starter.cutting import cut_passages
from corpora.starter.effort import grade, reading_effort
from corpora.text.difficulty import Difficulty
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.overlap import ReservedPhrases
from corpora.text.vocabulary import Vocabulary

OPENING = (
    "The miller walked down to the river every morning, "
    "and there he sat until the sun rose over the far hill."
)
ENDING = (
    "When the light reached the water he went back to the mill "
    "and set the great wheel turning for the long day ahead."
)
STORY = f"{OPENING} {ENDING}"


def cut(text, language=ENGLISH):
    return list(cut_passages(text, language, Vocabulary.of([f"{text} when the"], language)))


def test_a_passage_is_a_printed_lead_in_and_the_folded_text_after_it():
    [passage] = cut(STORY)
    assert (passage.lead_in, passage.printed_text) == (OPENING, ENDING)
    assert passage.text == fold(ENDING, ENGLISH).removesuffix(" day ahead ")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n", "\r"])
def test_wrapped_lines_make_the_same_passage_whatever_ends_them(line_end):
    assert cut(line_end.join(textwrap.wrap(STORY, 60))) == cut(STORY)


def test_a_passage_runs_across_paragraphs_but_not_across_a_heading():
    assert cut(f"{OPENING}\n\n{ENDING}") == cut(STORY)
    assert cut(f"{OPENING}\n\nCHAPTER TWO\n\n{ENDING}") == []


@pytest.mark.parametrize(
    "fault",
    [
        *(
            "3 wheels",
            "wheel[a]",
            "<b>wheel</b>",
            "WHEEL",
            "whEel",
            "wheel ,",
            "wheel ;",
            "wheel,and",
            "wh- eel",
        ),
        *(
            "(wheel",
            '"wheel',
            '" wheel "',
            "turnin'",
            "wheel a-turning",
            "the, wheel",
            "wheel of Toledo",
            "copyright",
            "wh\ufffdel",
        ),
        *("shit", "savages", "half-breed", "corpse", "harlots", "idiot", "wheel thou hast"),
    ],
)
def test_doubtful_text_is_dropped(fault):
    assert cut(STORY.replace("wheel", fault)) == []


@pytest.mark.parametrize(
    "header_end", ["*** START OF THIS PROJECT GUTENBERG EBOOK X ***", "*END*THE SMALL PRINT! FOR ETEXTS*END*"]
)
def test_the_licence_round_a_gutenberg_book_is_not_cut(header_end):
    licence = STORY.replace("miller", "lawyer")
    footer = "*** END OF THE PROJECT GUTENBERG EBOOK X ***"
    assert cut("\n\n".join([licence, header_end, STORY, footer, licence])) == cut(STORY)


def test_verse_is_not_prose():
    assert cut("\n".join(line.capitalize() for line in textwrap.wrap(STORY, 40))) == []


@pytest.mark.parametrize("sentence", ["The slaves were sold.", "His spear killed one and wounded another."])
def test_an_unfit_subject_spoils_its_paragraph_and_no_other(sentence):
    assert cut(f"{STORY} {sentence}") == []
    assert cut(f"{STORY}\n\n{sentence}") == cut(STORY)


def test_a_name_may_be_guessed_only_once_the_lead_in_has_shown_it():
    named = STORY.replace("the great wheel", "old Hob's wheel")
    assert cut(named) == []
    assert len(cut(named.replace("The miller", "The man Hob"))) == 1


def test_the_lead_in_grows_to_take_in_a_name():
    [passage] = cut(STORY.replace("When the light", "When Hob saw that the light"))
    assert passage.lead_in.endswith("When Hob")


def test_a_long_speech_is_cut_between_its_sentences():
    [passage] = cut(f"“It was the year 1800. {STORY} That is all I know of him.”")
    assert passage.printed == STORY


def test_a_spelling_that_only_one_author_uses_is_dropped_but_another_form_of_a_shared_word_is_not():
    def cut_beside_the_story(text):
        return list(
            cut_passages(text, ENGLISH, Vocabulary.of([text, STORY, STORY], ENGLISH, authors_needed=2))
        )

    assert cut_beside_the_story(STORY.replace("water", "watter")) == []
    assert len(cut_beside_the_story(STORY.replace("wheel", "wheels"))) == 1


def test_german_keeps_its_letters_and_its_capitals_are_not_taken_for_names():
    german = Language("de", "German", "abcdefghijklmnopqrstuvwxyzäöüß ", (), capitals_mark_names=False)
    [passage] = cut(
        "Der Müller ging jeden Morgen zum Fluss hinunter und saß dort, "
        "bis die Sonne über dem fernen Hügel stand. "
        "Dann kehrte er zur Mühle zurück und setzte das große Rad "
        "für den langen Tag in Gang, der nun vor ihm lag.",
        german,
    )
    assert passage.text.startswith("dann kehrte er zur mühle zurück")


words = st.sampled_from(
    ["the", "dog", "home,", "it's", "well-known", "Hob", "slept;", "(so)", "7", "extraordinarily"]
)
sentences = st.lists(words, min_size=3, max_size=25).map(lambda chosen: f"The {' '.join(chosen)} there.")
clean_sentences = sentences.map(lambda sentence: sentence.replace("7", "seven"))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(clean_sentences | sentences, min_size=6, max_size=15))
def test_passages_are_long_enough_faithful_to_the_text_and_never_overlap(chosen):
    text = " ".join(chosen)
    read_to = 0
    for passage in cut(text):
        assert len(passage.lead_in) >= 100
        assert len(passage.text) >= 100
        assert len(passage.text.split(" ")) >= 12
        assert f"{fold(passage.printed_text, ENGLISH).strip()} ".startswith(f"{passage.text} ")
        assert "7" not in passage.printed
        read_to = text.index(passage.printed, read_to) + len(passage.printed)


def test_short_common_words_grade_easier_than_long_rare_ones():
    vocabulary = Vocabulary.of([STORY], ENGLISH)
    dense = "Constitutional deliberation presupposes considerable institutional forbearance."
    assert grade(reading_effort(STORY, ENGLISH, vocabulary)) == Difficulty.EASY
    assert grade(reading_effort(dense, ENGLISH, vocabulary)) == Difficulty.HARD


def test_a_phrase_can_be_reserved_once_and_is_then_cut_out_of_other_text():
    reserved = ReservedPhrases()
    assert reserved.reserve("a b c d e f g h")
    assert not reserved.reserve("x b c d e f g h y")
    assert reserved.reserve("a b c d e f x")
    assert reserved.remove_from("p q a b c d e f g h r a b c") == ["p q", "r a b c"]
