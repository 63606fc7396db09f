from guessgame.core.importing.document import Document
from guessgame.core.importing.plain import read_plain
from guessgame.core.text.decoding import decode


def read_document(data: bytes, file_name: str) -> Document:
    return read_plain(decode(data))
