"""Figures published in C. E. Shannon, "Prediction and Entropy of Printed English" (1951)."""

# Bits a letter, from one subject who knew the previous 100 letters.
LOWER_BITS = 0.6
UPPER_BITS = 1.3

# With one guess a letter, his subject got this many right.
SINGLE_GUESS_RIGHT = 89
SINGLE_GUESS_SYMBOLS = 129
