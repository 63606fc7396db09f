"""Ready-made plans: three whole lessons, and some sets of rounds."""

from dataclasses import dataclass
from typing import Any

from corpora.marks import translatable
from corpora.models import Corpus, Passage
from corpora.text.languages import ENGLISH
from games.classroom.round_rules import can_choose_text
from games.classroom.scenes.exit import EXIT
from games.classroom.timetable import Slot, full_positions, timetable
from games.models import PlannedRound, PlannedScene
from games.rooms.formats.codec import Codec
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.formats.race import Race
from games.rooms.formats.teams import Teams
from games.rooms.formats.vote import RoomVote
from games.rules.bets import Bets
from games.rules.bettys_seat import BettysSeat
from games.rules.letters import Letters
from games.rules.words import Words
from games.shared.wording import worded


@dataclass(frozen=True)
class ReadyQuestion:
    text: str
    choices: tuple[str, ...]
    right: int
    why: str

    @property
    def wording(self) -> dict[str, Any]:
        """The fields of a question, in the page's language."""
        choices = [worded(choice) for choice in self.choices]
        return {"text": worded(self.text), "choices": choices, "right": self.right, "why": worded(self.why)}


@dataclass(frozen=True)
class ReadyLesson:
    title: str
    summary: str
    parts: tuple[dict[str, Any] | str, ...]  # A round's settings, or a scene's key.
    audience: str = ""  # Only a whole lesson has this, and the next three.
    objectives: tuple[str, ...] = ()
    background: str = ""  # For a teacher who is new to the subject.
    question: ReadyQuestion | None = None
    reading_age: int = Passage.Difficulty.EASY

    def laid_out(self, corpus: Corpus | None = None) -> tuple[list[PlannedRound], list[PlannedScene]]:
        """A lesson on a text in another language does without the rounds that can only be in English."""
        stages: list[PlannedRound] = []
        scenes = []
        for part in self.parts:
            if isinstance(part, str):
                scenes.append(PlannedScene(key=part, after=len(stages)))
                continue
            stage = PlannedRound(**{"mode": Letters.key, "difficulty": self.reading_age} | part)
            if corpus and can_choose_text(stage):
                stage.corpus, stage.language = corpus, corpus.language
            elif can_choose_text(stage):
                stage.language = ""  # Chosen as it is added to a plan.
            elif corpus and corpus.language != ENGLISH.code:
                continue
            stages.append(stage)
        return stages, scenes

    def stages(self, corpus: Corpus | None = None) -> list[PlannedRound]:
        return self.laid_out(corpus)[0]

    @property
    def timetable(self) -> list[Slot]:
        stages, scenes = self.laid_out()
        return timetable([(stage, full_positions(stage)) for stage in stages], scenes)


# Also what a plan asks until its teacher writes another.
USUAL_QUESTION = ReadyQuestion(
    # Translators: an exit question and its reason have at most 160 characters, and an answer 80.
    text=translatable(
        "Three messages are each 1,000 letters long. Which can be squeezed into the fewest bits?"
    ),
    choices=(
        translatable("Letters picked at random"),
        translatable("A page of a story"),
        translatable("The word “ha”, over and over"),
        translatable("They all need the same"),
    ),
    right=2,
    why=translatable("Only surprises cost bits. Once you have seen “ha ha”, you can guess all the rest."),
)

READY_LESSONS = {
    "guessing": ReadyLesson(
        translatable("How a computer guesses"),
        translatable(
            "The class takes on a machine, learns how counting helps it guess, and watches one write."
        ),
        (
            "shannon",
            {"format": RoomVote.key, "length": 30},
            "counting",
            {"format": Race.key, "length": 60, "guess_cap": 5},
            "first-letters",
            {"format": Teams.key, "length": 30, "guess_cap": 5},
            "chatbot",
            EXIT.key,
        ),
        audience=translatable("Ages 9–12"),
        objectives=(
            # Translators: objectives are listed under the heading “Objectives”, as what pupils can then do.
            translatable("Say why some letters are easier to guess than others."),
            translatable("Explain how a computer can guess by counting what came next before."),
            translatable("Say why a chatbot can sound right and be wrong."),
        ),
        background=translatable(
            "Writing is full of patterns, so the next letter can often be guessed. A computer finds"
            " the patterns by counting, in a great deal of text, what follows what. Predictive text"
            " and chatbots grew from that idea. Pupils need no mathematics: fewer guesses earn more"
            " points, and speed earns nothing. A space counts as a letter. After each round the screen"
            " also shows bits and entropy: just say that both measure surprise, so lower means easier"
            " to guess."
        ),
        question=ReadyQuestion(
            # Translators: use the start of your word for a cat, and its next letter, here and in the answers.
            # At most 160 characters.
            text=translatable("A computer sees “the ca” and guesses that T comes next. How did it choose?"),
            choices=(
                translatable("It peeked at the hidden answer first"),
                translatable("T often came next in what it read"),
                translatable("It knows what a cat is, and likes them"),
                translatable("It picked any letter by luck"),
            ),
            right=1,
            why=translatable("It counts what came next before, and tries the commonest letter first."),
        ),
    ),
    "bits": ReadyLesson(
        translatable("Bits and compression"),
        translatable("Pupils measure their own surprise in bits, then squeeze a message and restore it."),
        (
            "shannon",
            {"format": RoomVote.key, "length": 30},
            "bit",
            {"format": Teams.key, "length": 60, "guess_cap": 5},
            "first-letters",
            "compression",
            {"format": Codec.key, "mode": BettysSeat.key, "length": 30},
            EXIT.key,
        ),
        audience=translatable("Ages 13–16"),
        objectives=(
            translatable("Describe a bit as the answer to one yes-or-no question."),
            translatable("Explain why a surprising letter carries more bits than a predictable one."),
            translatable("Explain how prediction lets a text be compressed and restored without loss."),
        ),
        background=translatable(
            "English has 27 symbols: 26 letters and the space. Picking one would take nearly five"
            " yes-or-no questions, or bits, if all were equally likely. They are not: in 1951 Claude"
            " Shannon found that a good guesser of English needs only about one bit a letter. The rest"
            " is redundancy, which lossless compression removes. The receiver puts it back by making"
            " the same guesses as the sender."
        ),
        question=USUAL_QUESTION,
        reading_age=Passage.Difficulty.MEDIUM,
    ),
    "entropy": ReadyLesson(
        translatable("Entropy and language models"),
        translatable(
            "Students bound the entropy of a text, redraw Shannon’s curve, and are scored like a model."
        ),
        (
            "shannon",
            {"format": Race.key, "length": 60},
            "bounds",
            {"format": ShannonsCurve.key, "length": 30},
            {"format": Race.key, "mode": Bets.key, "length": 30},
            "cross-entropy",
            "chatbot",
            EXIT.key,
        ),
        audience=translatable("University"),
        objectives=(
            translatable(
                "Bound the entropy of a text from guess numbers, and state what each bound assumes."
            ),
            translatable("Describe how the bounds fall as context grows."),
            translatable("Relate a language model’s cross-entropy to entropy and to compression."),
        ),
        background=translatable(
            "The entropy rate of a source is the fewest bits a symbol that any lossless code can"
            " average. Shannon (1951) bounded it for English from the shares q(i) of letters found at"
            " guess i: above by −Σ q(i) log₂ q(i), and below, for an ideal guesser, by Σ i (q(i) −"
            " q(i+1)) log₂ i. With 100 letters of context he got 0.6 to 1.3 bits. A language model"
            " states probabilities, so its mean log loss is an upper bound directly. Students need"
            " logarithms and basic probability."
        ),
        question=ReadyQuestion(
            # Translators: at most 160 characters, as has the reason.
            text=translatable(
                "A model averages 1.1 bits a letter on a long text that it has never seen. What follows"
                " about the entropy of such text?"
            ),
            choices=(
                translatable("It is at most about 1.1 bits a letter"),
                translatable("It is at least about 1.1 bits a letter"),
                translatable("It is 1.1 bits a letter"),
                translatable("Nothing, unless the model is ideal"),
            ),
            right=0,
            why=translatable(
                "Cross-entropy is entropy plus a divergence that is never negative, so any model gives an"
                " upper bound."
            ),
        ),
        reading_age=Passage.Difficulty.HARD,
    ),
    "taster": ReadyLesson(
        translatable("A 15-minute taster"),
        translatable("One short round together and one short race, to open or close a lesson."),
        ({"format": RoomVote.key, "length": 30}, {"format": Race.key, "length": 30, "guess_cap": 5}),
    ),
    "tour": ReadyLesson(
        translatable("A tour of the modes"),
        translatable(
            "Letters, Betty’s seat, Words and Bets: four ways to measure a guess. Good as homework."
        ),
        (
            {"length": 30, "guess_cap": 5},
            {"mode": BettysSeat.key, "length": 60},
            {"mode": Words.key},
            {"mode": Bets.key, "length": 30},
        ),
    ),
    "own": ReadyLesson(
        translatable("My own plan"),
        translatable("Begin with one race, and add the rounds and scenes you want."),
        ({},),
    ),
}
