"""What the machines say during a round. No line depends on the passage, so all may be sent at the start."""

from typing import NamedTuple

from corpora.marks import for_scripts

Lines = tuple[str, ...]


class Voice(NamedTuple):
    """By occasion, from the machine's side. Each line must hold in every mode and language that it plays."""

    start: Lines = (for_scripts("Ready when you are."),)
    # Its first guess was right, and the player's was not.
    right: Lines = (for_scripts("I saw that one coming."),)
    wrong: Lines = (for_scripts("I did not see that coming."),)  # The other way about.
    leads: Lines = (for_scripts("I am in front."),)  # It has just taken the lead.
    trails: Lines = (for_scripts("You are in front, for now."),)  # It has just lost it.
    won: Lines = (for_scripts("That round is mine. Another?"),)
    lost: Lines = (for_scripts("You win. Well guessed."),)
    tied: Lines = (for_scripts("A dead heat."),)


PLAIN = Voice()
MORSE = Voice(
    start=(
        # Translators: Morse speaks in telegrams. Each line of a machine has room for about 55 characters.
        for_scripts("Same guesses, same order, every time. Stop."),
        for_scripts("I do not read. I count. Stop."),
    ),
    right=(
        for_scripts("Common as ever. Stop."),
        for_scripts("Top of my list. Stop."),
        for_scripts("Keep saying it and it comes true. Stop."),
    ),
    wrong=(
        for_scripts("Not top of my list. Stop."),
        for_scripts("You read the words? Is that allowed?"),
        for_scripts("Dot dot dash it all."),
    ),
    leads=(
        for_scripts("Ahead, and I have not read a word. Stop."),
        for_scripts("Am in front. Am surprised. Stop."),
    ),
    trails=(for_scripts("Falling behind. Send help. Stop."), for_scripts("S O S. Stop.")),
    won=(for_scripts("Won without reading. Try again. Stop."),),
    lost=(for_scripts("Beaten. Try my cleverer cousins. Stop."),),
    tied=(for_scripts("Dead level. Send again. Stop."),),
)
MARKOV = Voice(
    start=(
        # Translators: Markov is cheerfully forgetful.
        for_scripts("I remember two letters. Who are you again?"),
        for_scripts("Two letters are all the past I need."),
    ),
    right=(
        for_scripts("After those two? Naturally."),
        for_scripts("I have met that pair before."),
        for_scripts("Two letters were plenty."),
    ),
    wrong=(
        for_scripts("Was there a word going on?"),
        for_scripts("Those two usually go elsewhere."),
        for_scripts("I forget how this began."),
    ),
    leads=(for_scripts("I am ahead! I forget how."), for_scripts("In front, two letters at a time.")),
    trails=(
        for_scripts("You remember whole words? Show-off."),
        for_scripts("Behind? I shall soon forget it."),
    ),
    won=(for_scripts("I won! What were we playing?"),),
    lost=(for_scripts("Well played. I have forgotten it already."),),
    tied=(for_scripts("A tie. Have we met?"),),
)
KNESER_NEY = Voice(
    start=(
        # Translators: Kneser-Ney is a book-keeper. “Smoothing” and “backing off” are its methods.
        for_scripts("Six letters of memory, and a plan B."),
        for_scripts("You start a word. I shall finish it."),
    ),
    right=(
        for_scripts("Just as my tables said."),
        for_scripts("I counted on that."),
        for_scripts("The numbers were with me."),
    ),
    wrong=(
        for_scripts("My tables said otherwise."),
        for_scripts("Six letters were not enough."),
        for_scripts("You knew what it meant. I only count."),
    ),
    leads=(for_scripts("Ahead. Smoothly does it."), for_scripts("Counting pays.")),
    trails=(for_scripts("Backing off. It is what I do."), for_scripts("I must check my tables.")),
    won=(for_scripts("I won, and understood none of it."),),
    lost=(for_scripts("Meaning beats counting. Well played."),),
    tied=(for_scripts("Level, by my count."),),
)
ZIPF = Voice(
    start=(
        # Translators: Zipf is lazy, after his principle of least effort.
        for_scripts("The commonest word first. Always."),
        for_scripts("Why try hard? A few words do most of the work."),
    ),
    right=(
        for_scripts("The usual. Lovely."),
        for_scripts("Number one on my list."),
        for_scripts("And I did not even look."),
    ),
    wrong=(
        for_scripts("Not my number one."),
        for_scripts("You read the sentence? Sounds tiring."),
        for_scripts("So many words. Who needs them?"),
    ),
    leads=(for_scripts("Ahead, with the least effort."), for_scripts("Oh. Am I winning?")),
    trails=(for_scripts("Wake me for the little words."), for_scripts("Catching up sounds like work.")),
    won=(for_scripts("I won lying down."),),
    lost=(for_scripts("You win. Time for my nap."),),
    tied=(for_scripts("A tie. That will do."),),
)
JELINEK = Voice(
    start=(
        # Translators: Jelinek trusts data, and not grammar.
        for_scripts("Give me two words and I will bet on the third."),
        for_scripts("No grammar, thank you. I have counts."),
    ),
    right=(
        for_scripts("The counts had it."),
        for_scripts("That has a familiar ring."),
        for_scripts("I could hear it coming."),
    ),
    wrong=(
        for_scripts("I need more data."),
        for_scripts("Two words were not enough."),
        for_scripts("That is not how I heard it."),
    ),
    leads=(for_scripts("Ahead, and not one rule of grammar."), for_scripts("The counts are winning.")),
    trails=(for_scripts("More books. Bring me more books."), for_scripts("You remember the whole sentence?")),
    won=(for_scripts("Counting wins again."),),
    lost=(for_scripts("You win. I blame the data."),),
    tied=(for_scripts("Level. We need more data."),),
)
GPT2 = Voice(
    start=(
        # Translators: GPT-2 is well read and pleased with itself.
        for_scripts("Guessing what comes next is all I do."),
        for_scripts("I have read millions of pages. And you?"),
    ),
    right=(
        for_scripts("As predicted."),
        for_scripts("It seemed the likeliest thing."),
        for_scripts("I had a feeling. Well, a number."),
    ),
    wrong=(
        for_scripts("I had a different story in mind."),
        for_scripts("How surprising. I measured it."),
        for_scripts("Mine was plausible too."),
    ),
    leads=(for_scripts("I predicted that I would lead."), for_scripts("All that reading is paying off.")),
    trails=(
        for_scripts("This was not in my forecast."),
        for_scripts("You are less predictable than I thought."),
    ),
    won=(for_scripts("I win. I predict a rematch."),),
    lost=(for_scripts("You out-guessed a language model. Unlikely, but true."),),
    tied=(for_scripts("A tie. What were the chances?"),),
)
SMOLLM2 = Voice(
    start=(
        # Translators: SmolLM2 jokes about being small, and about bits.
        for_scripts("They call me small. Shall we see?"),
        for_scripts("Small for a language model. Big for this game."),
    ),
    right=(
        for_scripts("A small matter."),
        for_scripts("I have read something like it."),
        for_scripts("Hardly a bit of surprise."),
    ),
    wrong=(
        for_scripts("Four trillion tokens, and still I missed it."),
        for_scripts("A bigger model would have known."),
        for_scripts("Oh! New to me."),
    ),
    leads=(for_scripts("Small, but in front."), for_scripts("Bit by bit, I pull ahead.")),
    trails=(for_scripts("Pick on someone your own size."), for_scripts("How many parameters have you got?")),
    won=(for_scripts("A small victory. My favourite kind."),),
    lost=(for_scripts("You beat me. Shannon would have liked to meet you."),),
    tied=(for_scripts("Level. Not a bit between us."),),
)
