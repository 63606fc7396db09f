"""Every scene that a plan can hold, with the teacher's notes."""

from games.classroom.scenes import pictures
from games.classroom.scenes.exit import EXIT
from games.classroom.scenes.scene import Scene

_SCENES = (
    Scene(
        "shannon",
        "What Shannon did",
        2,
        picture=pictures.guess_numbers,
        say="In 1951 Claude Shannon wanted to know how much of English is news. He hid a sentence, had"
        " someone guess it a letter at a time, and wrote down how many guesses each letter took."
        " Most took one.",
        ask="How can anyone guess a letter that they have never seen?",
        answers=(
            "“You know how words are spelt.” Yes, and which words go together.",
            "“You know what it is about.” Yes: meaning helps too.",
            "“Luck.” With 27 symbols to choose from, luck is right once in 27 tries.",
        ),
    ),
    Scene(
        "bit",
        "What is a bit?",
        3,
        picture=pictures.easy_and_hard,
        say="A bit is the answer to one yes-or-no question that could go either way. One bit picks one thing"
        " from two, two bits from four, and three from eight. A letter that you saw coming tells you little,"
        " so it costs few bits. A surprise costs many.",
        ask="Which of these two letters told you more? Why?",
        answers=(
            "“The easy one, because we got it.” You knew it already, so it told you almost nothing.",
            "“The hard one.” Yes: information is what you could not have guessed.",
            "“How can there be part of a bit?” One question can settle several easy letters together.",
        ),
    ),
    Scene(
        "first-letters",
        "Why first letters are hard",
        2,
        picture=pictures.by_place_in_word,
        say="At the start of a word, thousands of words could come next. Each letter rules most of them out,"
        " until the rest of the word nearly spells itself.",
        ask="If you had to rub out half of each word, which half would you keep?",
        answers=(
            "“The start.” Yes. That is why Feb and Prof can be read, and uary and essor hardly can.",
            "“The consonants.” That works too, since there are few vowels to choose from.",
            "“It depends on the word.” It does: some words are given away by the word before.",
        ),
    ),
    Scene(
        "counting",
        "How a computer guesses",
        3,
        picture=pictures.what_follows,
        say="A simple computer guesser does not know what words mean. It looks through text for the letters"
        " that it has just seen, and counts what came next. The commonest is its first guess.",
        ask="How could we make it a better guesser?",
        answers=(
            "“Give it more to read.” Yes: more counts make better guesses.",
            "“Let it look further back.” Yes, but a long run of letters may never have come up before.",
            "“Teach it what words mean.” Chatbots get some way there, by practising on far more text.",
        ),
    ),
    Scene(
        "compression",
        "From guessing to compression",
        3,
        picture=pictures.squeezed,
        say="Suppose that your twin always guesses just as you do. You need not send the letters that you"
        " guess first time: a dash tells your twin to guess. Dashes are so common that they can have a very"
        " short code. The better the guesser, the smaller the file.",
        ask="Could you squeeze a page of random letters in this way?",
        answers=(
            "“No, you cannot guess them.” Right: only what is predictable can be squeezed.",
            "“Some guesses would be lucky.” One in 27, which is too few to pay for marking them.",
            "“Nobody has such a twin.” A computer has: another copy of the same program.",
        ),
    ),
    Scene(
        "chatbot",
        "From guessing to a chatbot",
        3,
        picture=pictures.writing,
        say="Let a guesser keep its own guess, and guess again, and it is writing. This small one only counts"
        " letters. A chatbot runs the same loop on pieces of words, with a far better guesser, which has then"
        " been trained to give helpful answers.",
        ask="If it writes what is likely, will it always write what is true?",
        answers=(
            "“Yes, it looks things up.” Some can search, but the words still come from guessing.",
            "“No.” Right: a false sentence can sound just as likely, so check what matters.",
            "“Why does it answer differently each time?” It picks by chance, favouring the likely.",
        ),
    ),
    Scene(
        "bounds",
        "Shannon’s upper and lower bounds",
        5,
        picture=pictures.bounds,
        say="Let q(i) be the share of letters found at guess i. A twin could rebuild the text from the guess"
        " numbers, so their entropy is an upper bound on the text’s. The lower bound is the least entropy"
        " that could leave an ideal guesser with these shares.",
        ask="Which bound still holds if we are poor guessers?",
        answers=(
            "“The upper.” Yes: poor guessing only loosens it.",
            "“Both.” The lower assumes ideal guessing, so ours can lie above the true entropy.",
            "“Neither, on so few letters.” Fair: a small sample misses rare guess numbers, and reads low.",
        ),
    ),
    Scene(
        "cross-entropy",
        "Cross-entropy and language models",
        5,
        picture=pictures.losses,
        say="A model that gives the true symbol probability p pays −log₂ p bits. The mean is its"
        " cross-entropy: the entropy of the source, plus a divergence for being wrong about it. Pre-training"
        " a language model minimises this loss, and arithmetic coding turns it into a file of that size.",
        ask="Can a model’s cross-entropy fall below the entropy of English?",
        answers=(
            "“No.” Not on average over unseen text, since the divergence is never negative.",
            "“Yes, if it has memorised the passage.” On that passage, yes. Hence held-out test sets.",
            "“What is perplexity?” Two to the power of the cross-entropy in bits.",
        ),
    ),
)

PLANNABLE_SCENES = (*_SCENES, EXIT)
SCENES = {each.key: each for scene in PLANNABLE_SCENES for each in (scene, scene.sequel) if each}
