"""What the machines say during a round. No line depends on the passage, so all may be sent at the start."""

from typing import NamedTuple

Lines = tuple[str, ...]


class Voice(NamedTuple):
    """By occasion, from the machine's side. Each line must hold in every mode and language that it plays."""

    start: Lines = ("Ready when you are.",)
    right: Lines = ("I saw that one coming.",)  # Its first guess was right, and the player's was not.
    wrong: Lines = ("I did not see that coming.",)  # The other way about.
    leads: Lines = ("I am in front.",)  # It has just taken the lead.
    trails: Lines = ("You are in front, for now.",)  # It has just lost it.
    won: Lines = ("That round is mine. Another?",)
    lost: Lines = ("You win. Well guessed.",)
    tied: Lines = ("A dead heat.",)


PLAIN = Voice()
MORSE = Voice(
    start=("Same guesses, same order, every time. Stop.", "I do not read. I count. Stop."),
    right=("Common as ever. Stop.", "Top of my list. Stop.", "Keep saying it and it comes true. Stop."),
    wrong=("Not top of my list. Stop.", "You read the words? Is that allowed?", "Dot dot dash it all."),
    leads=("Ahead, and I have not read a word. Stop.", "Am in front. Am surprised. Stop."),
    trails=("Falling behind. Send help. Stop.", "S O S. Stop."),
    won=("Won without reading. Try again. Stop.",),
    lost=("Beaten. Try my cleverer cousins. Stop.",),
    tied=("Dead level. Send again. Stop.",),
)
MARKOV = Voice(
    start=("I remember two letters. Who are you again?", "Two letters are all the past I need."),
    right=("After those two? Naturally.", "I have met that pair before.", "Two letters were plenty."),
    wrong=("Was there a word going on?", "Those two usually go elsewhere.", "I forget how this began."),
    leads=("I am ahead! I forget how.", "In front, two letters at a time."),
    trails=("You remember whole words? Show-off.", "Behind? I shall soon forget it."),
    won=("I won! What were we playing?",),
    lost=("Well played. I have forgotten it already.",),
    tied=("A tie. Have we met?",),
)
KNESER_NEY = Voice(
    start=("Six letters of memory, and a plan B.", "You start a word. I shall finish it."),
    right=("Just as my tables said.", "I counted on that.", "The numbers were with me."),
    wrong=(
        "My tables said otherwise.",
        "Six letters were not enough.",
        "You knew what it meant. I only count.",
    ),
    leads=("Ahead. Smoothly does it.", "Counting pays."),
    trails=("Backing off. It is what I do.", "I must check my tables."),
    won=("I won, and understood none of it.",),
    lost=("Meaning beats counting. Well played.",),
    tied=("Level, by my count.",),
)
ZIPF = Voice(
    start=("The commonest word first. Always.", "Why try hard? A few words do most of the work."),
    right=("The usual. Lovely.", "Number one on my list.", "And I did not even look."),
    wrong=("Not my number one.", "You read the sentence? Sounds tiring.", "So many words. Who needs them?"),
    leads=("Ahead, with the least effort.", "Oh. Am I winning?"),
    trails=("Wake me for the little words.", "Catching up sounds like work."),
    won=("I won lying down.",),
    lost=("You win. Time for my nap.",),
    tied=("A tie. That will do.",),
)
JELINEK = Voice(
    start=("Give me two words and I will bet on the third.", "No grammar, thank you. I have counts."),
    right=("The counts had it.", "That has a familiar ring.", "I could hear it coming."),
    wrong=("I need more data.", "Two words were not enough.", "That is not how I heard it."),
    leads=("Ahead, and not one rule of grammar.", "The counts are winning."),
    trails=("More books. Bring me more books.", "You remember the whole sentence?"),
    won=("Counting wins again.",),
    lost=("You win. I blame the data.",),
    tied=("Level. We need more data.",),
)
GPT2 = Voice(
    start=("Guessing what comes next is all I do.", "I have read millions of pages. And you?"),
    right=("As predicted.", "It seemed the likeliest thing.", "I had a feeling. Well, a number."),
    wrong=("I had a different story in mind.", "How surprising. I measured it.", "Mine was plausible too."),
    leads=("I predicted that I would lead.", "All that reading is paying off."),
    trails=("This was not in my forecast.", "You are less predictable than I thought."),
    won=("I win. I predict a rematch.",),
    lost=("You out-guessed a language model. Unlikely, but true.",),
    tied=("A tie. What were the chances?",),
)
SMOLLM2 = Voice(
    start=("They call me small. Shall we see?", "Small for a language model. Big for this game."),
    right=("A small matter.", "I have read something like it.", "Hardly a bit of surprise."),
    wrong=(
        "Four trillion tokens, and still I missed it.",
        "A bigger model would have known.",
        "Oh! New to me.",
    ),
    leads=("Small, but in front.", "Bit by bit, I pull ahead."),
    trails=("Pick on someone your own size.", "How many parameters have you got?"),
    won=("A small victory. My favourite kind.",),
    lost=("You beat me. Shannon would have liked to meet you.",),
    tied=("Level. Not a bit between us.",),
)
