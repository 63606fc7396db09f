"""Every scene that a plan can hold, with the teacher's notes."""

from corpora.marks import translatable
from games.classroom.scenes import pictures
from games.classroom.scenes.exit import EXIT
from games.classroom.scenes.scene import Scene

_SCENES = (
    Scene(
        "shannon",
        translatable("What Shannon did"),
        2,
        picture=pictures.guess_numbers,
        say=translatable(
            "In 1951 Claude Shannon wanted to know how much of English is news. He hid a sentence, had"
            " someone guess it a letter at a time, and wrote down how many guesses each letter took."
            " Most took one."
        ),
        ask=translatable("How can anyone guess a letter that they have never seen?"),
        answers=(
            translatable("“You know how words are spelt.” Yes, and which words go together."),
            translatable("“You know what it is about.” Yes: meaning helps too."),
            translatable("“Luck.” English has 27 symbols to choose from, so luck is right once in 27 tries."),
        ),
    ),
    Scene(
        "bit",
        translatable("What is a bit?"),
        3,
        picture=pictures.easy_and_hard,
        say=translatable(
            "A bit is the answer to one yes-or-no question that could go either way. One bit picks one thing"
            " from two, two bits from four, and three from eight. A letter that you saw coming"
            " tells you little,"
            " so it costs few bits. A surprise costs many."
        ),
        ask=translatable("Which of these two letters told you more? Why?"),
        answers=(
            translatable(
                "“The easy one, because we got it.” You knew it already, so it told you almost nothing."
            ),
            translatable("“The hard one.” Yes: information is what you could not have guessed."),
            translatable(
                "“How can there be part of a bit?” One question can settle several easy letters together."
            ),
        ),
    ),
    Scene(
        "first-letters",
        translatable("Why first letters are hard"),
        2,
        picture=pictures.by_place_in_word,
        say=translatable(
            "At the start of a word, thousands of words could come next. Each letter rules most of them out,"
            " until the rest of the word nearly spells itself."
        ),
        ask=translatable("If you had to rub out half of each word, which half would you keep?"),
        answers=(
            # Translators: use two words that your language shortens, and their ends.
            translatable(
                "“The start.” Yes. That is why Feb and Prof can be read, and uary and essor hardly can."
            ),
            translatable("“The consonants.” That works too, since there are few vowels to choose from."),
            translatable("“It depends on the word.” It does: some words are given away by the word before."),
        ),
    ),
    Scene(
        "counting",
        translatable("How a computer guesses"),
        3,
        picture=pictures.what_follows,
        say=translatable(
            "A simple computer guesser does not know what words mean. It looks through text for the letters"
            " that it has just seen, and counts what came next. The commonest is its first guess."
        ),
        ask=translatable("How could we make it a better guesser?"),
        answers=(
            translatable("“Give it more to read.” Yes: more counts make better guesses."),
            translatable(
                "“Let it look further back.” Yes, but a long run of letters may never have come up before."
            ),
            translatable(
                "“Teach it what words mean.” Chatbots get some way there, by practising on far more text."
            ),
        ),
    ),
    Scene(
        "compression",
        translatable("From guessing to compression"),
        3,
        picture=pictures.squeezed,
        say=translatable(
            "Suppose that your twin always guesses just as you do. You need not send the letters that you"
            " guess first time: a dash tells your twin to guess. Dashes are so common that they can"
            " have a very"
            " short code. The better the guesser, the smaller the file."
        ),
        ask=translatable("Could you squeeze a page of random letters in this way?"),
        answers=(
            translatable("“No, you cannot guess them.” Right: only what is predictable can be squeezed."),
            translatable(
                "“Some guesses would be lucky.” About one in 30, which is too few to pay for marking them."
            ),
            translatable("“Nobody has such a twin.” A computer has: another copy of the same program."),
        ),
    ),
    Scene(
        "chatbot",
        translatable("From guessing to a chatbot"),
        3,
        picture=pictures.writing,
        say=translatable(
            "Let a guesser keep its own guess, and guess again, and it is writing. This small one only counts"
            " letters. A chatbot runs the same loop on pieces of words, with a far better guesser,"
            " which has then"
            " been trained to give helpful answers."
        ),
        ask=translatable("If it writes what is likely, will it always write what is true?"),
        answers=(
            translatable(
                "“Yes, it looks things up.” Some can search, but the words still come from guessing."
            ),
            translatable("“No.” Right: a false sentence can sound just as likely, so check what matters."),
            translatable(
                "“Why does it answer differently each time?” It picks by chance, favouring the likely."
            ),
        ),
    ),
    Scene(
        "bounds",
        translatable("Shannon’s upper and lower bounds"),
        5,
        picture=pictures.bounds,
        say=translatable(
            "Let q(i) be the share of letters found at guess i. A twin could rebuild the text from the guess"
            " numbers, so their entropy is an upper bound on the text’s. The lower bound is the least entropy"
            " that could leave an ideal guesser with these shares."
        ),
        ask=translatable("Which bound still holds if we are poor guessers?"),
        answers=(
            translatable("“The upper.” Yes: poor guessing only loosens it."),
            translatable("“Both.” The lower assumes ideal guessing, so ours can lie above the true entropy."),
            translatable(
                "“Neither, on so few letters.” Fair: a small sample misses rare guess numbers, and reads low."
            ),
        ),
    ),
    Scene(
        "cross-entropy",
        translatable("Cross-entropy and language models"),
        5,
        picture=pictures.losses,
        say=translatable(
            "A model that gives the true symbol probability p pays −log₂ p bits. The mean is its"
            " cross-entropy: the entropy of the source, plus a divergence for being wrong about it."
            " Pre-training"
            " a language model minimises this loss, and arithmetic coding turns it into a file of that size."
        ),
        ask=translatable("Can a model’s cross-entropy fall below the entropy of English?"),
        answers=(
            translatable("“No.” Not on average over unseen text, since the divergence is never negative."),
            translatable(
                "“Yes, if it has memorised the passage.” On that passage, yes. Hence held-out test sets."
            ),
            translatable("“What is perplexity?” Two to the power of the cross-entropy in bits."),
        ),
    ),
)

PLANNABLE_SCENES = (*_SCENES, EXIT)
SCENES = {each.key: each for scene in PLANNABLE_SCENES for each in (scene, scene.sequel) if each}
