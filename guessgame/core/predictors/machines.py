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

MACHINES = {machine.key: machine for machine in (MORSE, MARKOV, KNESER_NEY)}
