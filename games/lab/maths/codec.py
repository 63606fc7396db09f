"""Folded text as bytes, by arithmetic coding with a predictor's chances.

The bytes are the number of symbols, seven bits a byte, and then one binary fraction.
"""

from collections.abc import Iterator
from math import log2

from corpora.errors import Refusal
from corpora.machines.entropy import Floats
from corpora.machines.interface import Predictor
from games.lab.maths.arithmetic import Decoder, Encoder, Shares

# So that no symbol costs more than two bytes.
_LEAST_CHANCE = 2.0**-16
_SHARES_IN_ALL = 2**32
_MORE_FOLLOWS = 0x80


def code_bits(predictor: Predictor, text: str) -> list[float]:
    """What each symbol adds to the code: -log2 of the chance that the coder gives it."""
    return [log2(sum(shares) / shares[symbol]) for symbol, shares in _forecasts(predictor, text)]


def encode(predictor: Predictor, text: str) -> bytes:
    encoder = Encoder()
    for symbol, shares in _forecasts(predictor, text):
        encoder.write(symbol, shares)
    bits = encoder.bits()
    fraction = bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
    return length_bytes(len(text)) + fraction


def decode(predictor: Predictor, coded: bytes, max_symbols: int) -> str:
    """Any bytes that begin with a length are the code of some text."""
    length, fraction = _split(coded)
    if length > max_symbols:
        raise Refusal("These bytes begin by promising more than {most} letters.", most=max_symbols)
    decoder = Decoder("".join(f"{byte:08b}" for byte in fraction))
    reading, text = predictor.start(""), []
    for _ in range(length):
        text.append(predictor.language.alphabet[decoder.read(_shares(reading.distribution()))])
        reading.observe(text[-1])
    return "".join(text)


def length_bytes(length: int) -> bytes:
    higher, lowest = divmod(length, _MORE_FOLLOWS)
    return bytes([lowest | _MORE_FOLLOWS]) + length_bytes(higher) if higher else bytes([lowest])


def _split(coded: bytes) -> tuple[int, bytes]:
    length = 0
    for place, byte in enumerate(coded):
        length += byte % _MORE_FOLLOWS * _MORE_FOLLOWS**place
        if byte < _MORE_FOLLOWS:
            return length, coded[place + 1 :]
    raise Refusal("These bytes end before they have said how long the message is.")


def _forecasts(predictor: Predictor, text: str) -> Iterator[tuple[int, Shares]]:
    """Each symbol, with the shares that the decoder will have for it. So there is no lead-in."""
    reading = predictor.start("")
    for symbol in text:
        yield predictor.language.alphabet.index(symbol), _shares(reading.distribution())
        reading.observe(symbol)


def _shares(chances: Floats) -> Shares:
    floored = chances * (1 - _LEAST_CHANCE * len(chances)) + _LEAST_CHANCE
    return [round(chance * _SHARES_IN_ALL) for chance in floored.tolist()]
