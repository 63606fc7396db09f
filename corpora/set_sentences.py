"""A player's sentence as a passage. It is never compared with a stored one, which would confirm a guess."""

from corpora.credits import SENTENCES_TITLE
from corpora.errors import Refusal
from corpora.machines.registry import LETTER_NGRAMS
from corpora.models import Corpus, MachinePlay, Passage
from corpora.reading.single import passage_by_hand
from corpora.starter.ngrams import NgramsMissingError, starter_ngram
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.passages import TEXT_SYMBOLS, CutPassage
from corpora.text.reading_age import reading_age
from corpora.text.rudeness import is_rude, is_rude_name

LONGEST_TYPED = 160  # Characters, of the opening and of the sentence.


def cut_sentence(opening: str, text: str, language: Language) -> CutPassage:
    """All of it is played, so it must end within what a language model forecasts."""
    if len(opening) > LONGEST_TYPED:
        raise Refusal("The opening can have at most {most} characters.", most=LONGEST_TYPED)
    if len(text) > LONGEST_TYPED or len(fold(text, language).strip()) > TEXT_SYMBOLS:
        raise Refusal("That is too long. Keep it to {most} letters and spaces.", most=TEXT_SYMBOLS)
    cut = passage_by_hand(opening, text, language)
    # The writer chooses the language, and an opening may have digits and signs in place of letters.
    disguised = (word for word in cut.lead_in.split() if not word.strip(".,:;!?").isalpha())
    if is_rude(cut.printed, ENGLISH) or any(map(is_rude_name, disguised)):
        raise Refusal("This passage has a word that would not do on a classroom wall.")
    return cut


def store_sentence(cut: CutPassage, language: Language) -> Passage:
    """With the play of each letter n-gram that needs no training first."""
    try:
        predictors = {
            key: starter_ngram(machine.order) if language is ENGLISH else machine.train("", language)
            for key, machine in LETTER_NGRAMS.items()
            if machine.plays(language) and not machine.lacks_text(language, 0)
        }
    except NgramsMissingError:
        raise Refusal("The machines are still reading their books. Try again in a minute.") from None
    corpus, _ = Corpus.objects.get_or_create(
        slug=f"set-sentences-{language.code}",
        defaults={
            "title": SENTENCES_TITLE,
            "language": language.code,
            "origin": Corpus.Origin.SENTENCE,
        },
    )
    passage = corpus.passages.create(
        lead_in=cut.lead_in,
        text=cut.text,
        printed_text=cut.printed_text,
        difficulty=reading_age(cut.printed, language).value,
    )
    MachinePlay.objects.bulk_create(
        MachinePlay(passage=passage, machine=key, symbol_forecasts=predictor.play([cut])[0].to_bytes())
        for key, predictor in predictors.items()
    )
    return passage
