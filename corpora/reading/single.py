"""A passage that a teacher writes for a lesson. It may be shorter than one cut from a book."""

from corpora.errors import Refusal
from corpora.reading.cutting import LONGEST_PASSAGE, long_enough_opening
from corpora.reading.language_check import check_language
from corpora.reading.refusal import marked
from corpora.reading.screening import unplayable_character
from corpora.reading.typography import tidy
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from corpora.text.rudeness import is_rude

FEWEST_SYMBOLS = 10


def passage_by_hand(lead_in: str, text: str, language: Language) -> CutPassage:
    """The lead-in is only shown, so it may be empty or hold digits."""
    if len(lead_in) > LONGEST_PASSAGE:
        raise Refusal("The opening can have at most {most} characters.", most=LONGEST_PASSAGE)
    if len(text) > LONGEST_PASSAGE:
        raise Refusal("The text to guess can have at most {most} characters.", most=LONGEST_PASSAGE)
    lead_in, text = tidy(lead_in), tidy(text)
    if character := unplayable_character(text, language):
        raise _why_not(character, language)
    folded = fold(long_enough_opening(text, language) or text, language).strip()
    if len(folded) < FEWEST_SYMBOLS:
        raise Refusal("The text to guess needs at least {fewest} letters and spaces.", fewest=FEWEST_SYMBOLS)
    if is_rude(f"{lead_in} {text}", language):
        raise Refusal("This passage has a word that would not do on a classroom wall.")
    check_language([lead_in, text], language)
    return CutPassage(lead_in, folded, text)


def _why_not(character: str, language: Language) -> Refusal:
    if character.isnumeric():
        return Refusal("Digits cannot be guessed. Write numbers in words, or move them to the opening.")
    if not character.isalpha():
        return Refusal("“{sign}” cannot be guessed. Write it in words, or leave it out.", sign=character)
    # Translators: The language's name cannot be declined, so it may go in brackets.
    return Refusal(
        "“{letter}” is not in the {language} alphabet. Change it, or choose another language.",
        letter=character,
        language=marked(language.name),
    )
