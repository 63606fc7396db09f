from corpora.machines.kinds import Machine
from corpora.machines.registry import MACHINES, SYMBOL_MACHINES, WORD_MACHINES

MORSE, MARKOV, KNESER_NEY, GPT2, ZIPF, JELINEK = MACHINES.values()
__all__ = ["MACHINES", "SYMBOL_MACHINES", "WORD_MACHINES", "Machine"]
