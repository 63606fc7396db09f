"""How much text each machine needs. A corpus that is not in English has only itself to train them on."""

from collections.abc import Mapping

from corpora.machines.machines import JELINEK, KNESER_NEY, MACHINES, MARKOV, ZIPF, Machine
from corpora.text.languages import ENGLISH, Language

SYMBOLS_NEEDED = {MARKOV: 2_000, KNESER_NEY: 20_000, ZIPF: 100_000, JELINEK: 100_000}


def missing_machines(
    language: Language, prose_symbols: int, among: Mapping[str, Machine] = MACHINES
) -> list[tuple[Machine, int]]:
    """Each with the symbols of prose that it needs."""
    return [
        (machine, needed)
        for machine, needed in SYMBOLS_NEEDED.items()
        if language is not ENGLISH and prose_symbols < needed and machine.key in among
    ]
