"""Every machine opponent, and the parts that some of them play. Nothing else knows one by name."""

from collections.abc import Iterable

from corpora.machines import voices
from corpora.machines.gpt2 import files as gpt2
from corpora.machines.kinds import LanguageModel, LetterNgram, Machine, Ngram, WordNgram
from corpora.machines.smollm2 import files as smollm2
from corpora.marks import for_scripts, translatable
from corpora.text.languages import ENGLISH, Language

# Weakest first, which is the order of the ladder.
_ROWS = (
    LetterNgram(
        "morse",
        for_scripts("Morse"),
        translatable("Morse knows only how common each letter is."),
        order=1,
        face="morse",
        voice=voices.MORSE,
        method=translatable(
            "Morse knows how common each letter is, and tries them in that order every time. "
            "It never looks at the sentence, so whatever you gained on it came from reading."
        ),
    ),
    LetterNgram(
        "markov",
        for_scripts("Markov"),
        translatable("Markov looks at the last two letters."),
        order=3,
        symbols_needed=2_000,
        face="markov",
        voice=voices.MARKOV,
        method=translatable(
            "Markov looks at the last two letters, and guesses what most often followed them in books. "
            "It forgets everything earlier, even how the word began."
        ),
    ),
    LetterNgram(
        "kneser-ney",
        for_scripts("Kneser-Ney"),
        translatable("Kneser-Ney looks at the last six letters."),
        order=7,
        symbols_needed=20_000,
        face="kneser-ney",
        voice=voices.KNESER_NEY,
        method=translatable(
            "Kneser-Ney counts what followed the last six letters in books, or fewer if those are rare. "
            "So it can finish a word, but has no idea what the sentence means."
        ),
    ),
    WordNgram(
        "zipf",
        for_scripts("Zipf"),
        translatable("Zipf knows only how common each word is."),
        order=1,
        symbols_needed=100_000,
        face="zipf",
        voice=voices.ZIPF,
        method=translatable(
            "Zipf knows how common each word is, and tries the commonest first every time. "
            "That works more often than you would think, because a few words fill much of any page."
        ),
    ),
    WordNgram(
        "jelinek",
        for_scripts("Jelinek"),
        translatable("Jelinek looks at the last two words."),
        order=3,
        symbols_needed=100_000,
        face="jelinek",
        voice=voices.JELINEK,
        method=translatable(
            "Jelinek looks at the last two words, and guesses what most often followed them in books. "
            "If it has hardly met that pair, it leans on the last word alone."
        ),
    ),
    LanguageModel(
        "gpt2",
        for_scripts("GPT-2"),
        translatable("GPT-2 is a language model that reads the whole passage so far."),
        face="gpt2",
        voice=voices.GPT2,
        method=translatable(
            "GPT-2 is a neural network that learned by playing this game on millions of web pages. "
            "It reads the whole passage so far, and gives a chance to everything that could come next."
        ),
        language_codes=(ENGLISH.code,),
        files=gpt2.FILES,
        predictor="corpora.machines.gpt2.predictor:Gpt2Predictor",
    ),
    LanguageModel(
        "smollm2",
        for_scripts("SmolLM2"),
        translatable("SmolLM2 is a newer language model, three times the size of GPT-2."),
        face="smollm2",
        voice=voices.SMOLLM2,
        method=translatable(
            "SmolLM2 is a neural network from 2024 that reads the whole passage so far, as GPT-2 does. "
            "It is three times the size, and practised on hundreds of times as much text."
        ),
        files=smollm2.FILES,
        predictor="corpora.machines.smollm2.predictor:SmolLm2Predictor",
    ),
)

SYMBOL_MACHINES: dict[str, Machine] = {row.key: row for row in _ROWS if row.predicts_symbols}
WORD_MACHINES: dict[str, Machine] = {row.key: row for row in _ROWS if row.predicts_words}
MACHINES = SYMBOL_MACHINES | WORD_MACHINES
NGRAMS = tuple(row for row in _ROWS if isinstance(row, Ngram))
LETTER_NGRAMS = {row.key: row for row in _ROWS if isinstance(row, LetterNgram)}
LANGUAGE_MODELS = tuple(row for row in _ROWS if isinstance(row, LanguageModel))
MODEL_NAMES = " and ".join(model.name for model in LANGUAGE_MODELS)

# Scores and par depend on these, so a new machine takes none of their places.
SYMBOL_FLOOR = MACHINES["markov"]
WORD_FLOOR = MACHINES["jelinek"]
SIMPLEST_MACHINE = MACHINES["morse"]
PAR_MACHINES = (MACHINES["kneser-ney"], MACHINES["markov"], MACHINES["morse"])  # The first that has played.


def missing_machines(
    language: Language, prose_symbols: int, among: Iterable[str] = MACHINES
) -> list[Machine]:
    """Those that a corpus is too short to train."""
    return [MACHINES[key] for key in among if MACHINES[key].lacks_text(language, prose_symbols)]
