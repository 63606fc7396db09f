"""Figures published in C. E. Shannon, "Prediction and Entropy of Printed English" (1951)."""

# Bits a letter, from one subject who knew the previous 100 letters.
LOWER_BITS = 0.6
UPPER_BITS = 1.3

# With one guess a letter, his subject got this many right.
SINGLE_GUESS_RIGHT = 89
SINGLE_GUESS_SYMBOLS = 129

# Bits a letter from tables of frequencies, with the space as a 27th letter.
F0_TO_F3_BITS = (4.76, 4.03, 3.32, 3.1)

# His bounds by N, where the subject knew the previous N - 1 letters.
_CURVE_N = (*range(1, 16), 100)
_CURVE_UPPER = (4.03, 3.42, 3.0, 2.6, 2.7, 2.2, 2.8, 1.8, 1.9, 2.1, 2.2, 2.3, 2.1, 1.7, 2.1, 1.3)
_CURVE_LOWER = (3.19, 2.5, 2.1, 1.7, 1.7, 1.3, 1.8, 1.0, 1.0, 1.0, 1.3, 1.3, 1.2, 0.9, 1.2, 0.6)
CURVE_UPPER_BITS = dict(zip(_CURVE_N, _CURVE_UPPER, strict=True))
CURVE_LOWER_BITS = dict(zip(_CURVE_N, _CURVE_LOWER, strict=True))
