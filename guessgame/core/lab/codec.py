"""Arithmetic coding of folded text with a predictor's chances.

The bytes are the number of symbols, seven bits a byte, and then one binary fraction.
"""

import numpy as np
from constriction import stream
from numpy.typing import NDArray

from guessgame.core.predictors.interface import Predictor
from guessgame.core.scoring.estimate import Floats
from guessgame.core.text.passages import CutPassage

# The coder counts in 24 bits, so it could not honour a much smaller chance.
_LEAST_CHANCE = 2.0**-16
_WORD_BYTES = 4
_MORE_FOLLOWS = 0x80
_CATEGORICAL = stream.model.Categorical(perfect=False)


class UndecodableError(ValueError):
    pass


def code_bits(predictor: Predictor, text: str) -> list[float]:
    """What each symbol adds to the code: -log2 of the chance that the coder gives it."""
    chances = _chances(predictor, text)[np.arange(len(text)), _symbols(predictor, text)]
    return [float(bits) for bits in -np.log2(chances)]


def encode(predictor: Predictor, text: str) -> bytes:
    symbols, chances = _symbols(predictor, text), _chances(predictor, text)
    encoder = stream.queue.RangeEncoder()
    encoder.encode(symbols, _CATEGORICAL, chances)
    fraction = encoder.get_compressed().astype(">u4").tobytes()
    return length_bytes(len(text)) + _shortened(fraction, symbols, chances)


def decode(predictor: Predictor, coded: bytes, max_symbols: int) -> str:
    """Nearly any bytes are the code of some text."""
    length, fraction = _split(coded)
    if length > max_symbols:
        raise UndecodableError(f"These bytes begin by promising more than {max_symbols} letters.")
    decoder, reading, text = _decoder(fraction), predictor.start(""), []
    for _ in range(length):
        (symbol,) = _read(decoder, _codable(reading.distribution()[None]))
        text.append(predictor.language.alphabet[symbol])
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
    raise UndecodableError("These bytes end before they have said how long the message is.")


def _shortened(fraction: bytes, symbols: NDArray[np.int32], chances: Floats) -> bytes:
    """The coder writes whole words, but a rounder fraction nearby often names the same text."""
    for size in range(max(len(fraction) - _WORD_BYTES, 0), len(fraction)):
        rounded_down = int.from_bytes(fraction[:size])
        for rounded in (rounded_down, min(rounded_down + 1, 256**size - 1)):
            try:
                if np.array_equal(_read(_decoder(rounded.to_bytes(size)), chances), symbols):
                    return rounded.to_bytes(size)
            except UndecodableError:
                continue
    return fraction


def _decoder(fraction: bytes) -> "stream.queue.RangeDecoder":
    """Past the last byte it reads zeros, as in any fraction."""
    words = np.frombuffer(fraction + bytes(-len(fraction) % _WORD_BYTES), ">u4")
    return stream.queue.RangeDecoder(words.astype(np.uint32))


def _read(decoder: "stream.queue.RangeDecoder", chances: Floats) -> NDArray[np.int32]:
    try:
        return np.asarray(decoder.decode(_CATEGORICAL, chances))
    except AssertionError:  # The fraction fell in the sliver that rounding leaves to no symbol.
        raise UndecodableError("No message has these bytes. Change one and try again.") from None


def _symbols(predictor: Predictor, text: str) -> NDArray[np.int32]:
    return np.array([predictor.language.alphabet.index(symbol) for symbol in text], np.int32)


def _chances(predictor: Predictor, text: str) -> Floats:
    """[symbols, alphabet]. There is no lead-in, since the decoder would not have it."""
    (rows,) = predictor.distributions([CutPassage("", text, text)])
    return _codable(rows)


def _codable(chances: Floats) -> Floats:
    alphabet_size: int = chances.shape[1]
    return chances * (1 - _LEAST_CHANCE * alphabet_size) + _LEAST_CHANCE
