"""The ids and row numbers that a form sends."""

_MOST_DIGITS = 17  # So that each fits a bigint.


def numbers_in(values: list[str]) -> list[int]:
    """Each value may hold several, with commas or spaces between. Anything else is passed over."""
    words = " ".join(values).replace(",", " ").split()
    return [int(word) for word in words if word.isdecimal() and len(word) <= _MOST_DIGITS]
