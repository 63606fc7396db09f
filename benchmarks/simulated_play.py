"""Starter passages played by the n-grams, with no database: what simulated players play on.

Run it to see how a typical simulated player does, and the prior that fits them in each mode:

    python -m benchmarks.simulated_play
"""

import numpy as np

from corpora.machines.registry import LETTER_NGRAMS, NGRAMS
from corpora.machines.word_forecasts import opening_words
from corpora.machines.word_ngram import NumberedText, WordPredictor
from corpora.starter.selection import StarterSelection, select_starter_texts
from corpora.text.languages import ENGLISH
from games.rules.mode import Mode
from games.rules.puzzle import PlayedPassage, Puzzle
from games.rules.registry import MODES
from games.rules.simulation import STRONG_SKILL, TYPICAL_SKILL, SimulatedPlayer


def played_passages(starter: StarterSelection, count: int) -> list[PlayedPassage]:
    cuts = [passage.cut for passage in starter.passages if passage.pool == "ranked"][:count]
    text, words = starter.training_text, NumberedText(starter.training_text, ENGLISH)
    of_symbols = {key: machine.train(text, ENGLISH).play(cuts) for key, machine in LETTER_NGRAMS.items()}
    of_words = {
        each.key: WordPredictor(words, each.order).play(cuts) for each in NGRAMS if each.predicts_words
    }
    fixed = WordPredictor(words, order=1)
    return [
        PlayedPassage(
            ENGLISH,
            cut.lead_in,
            cut.text,
            fixed.bits([], opening_words(cut.text)).tolist(),
            {key: plays[index].unpack(ENGLISH.alphabet) for key, plays in of_symbols.items()},
            {key: plays[index] for key, plays in of_words.items()},
        )
        for index, cut in enumerate(cuts)
    ]


def ranked_puzzle(passage: PlayedPassage, mode: Mode) -> Puzzle:
    return passage.puzzle(mode, mode.floor_machine, mode.positions(60))


def main() -> None:
    passages = played_passages(select_starter_texts(), 600)
    for mode in MODES.values():
        settings = [ranked_puzzle(passage, mode) for passage in passages]
        surprisals = np.concatenate([puzzle.surprisal_bits for puzzle in settings])
        for name, skill in (("typical", TYPICAL_SKILL), ("strong", STRONG_SKILL)):
            player = SimulatedPlayer(skill, np.random.default_rng(1))
            turns = [turn for puzzle in settings for turn in player.turns(puzzle)]
            symbols, costs = np.array([(turn.symbols, turn.cost_bits) for turn in turns]).T
            base, slope = np.linalg.lstsq(np.column_stack([symbols, surprisals]), costs)[0]
            first_time = np.mean([turn.is_hit for turn in turns])
            print(
                f"{mode.key:8} {name:8} score {costs.sum() / symbols.sum():.2f}  first try {first_time:.0%}"
                f"  prior {base:.2f} + {slope:.2f} x surprisal"
            )


if __name__ == "__main__":
    main()
