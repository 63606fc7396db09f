"""The machine opponents, weakest first."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Machine:
    key: str
    name: str
    description: str


MORSE = Machine("morse", "Morse", "knows only how common each letter is")
MARKOV = Machine("markov", "Markov", "looks at the last two letters")
KNESER_NEY = Machine("kneser-ney", "Kneser-Ney", "looks at the last six letters")
ZIPF = Machine("zipf", "Zipf", "knows only how common each word is")
JELINEK = Machine("jelinek", "Jelinek", "looks at the last two words")
GPT2 = Machine("gpt2", "GPT-2", "is a language model that reads the whole passage so far")

SYMBOL_MACHINES = {machine.key: machine for machine in (MORSE, MARKOV, KNESER_NEY, GPT2)}
WORD_MACHINES = {machine.key: machine for machine in (ZIPF, JELINEK, GPT2)}
MACHINES = SYMBOL_MACHINES | WORD_MACHINES
