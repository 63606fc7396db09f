"""Bytes to text, whatever program saved them."""

import chardet

from corpora.errors import Refusal


def decode(data: bytes, otherwise: Refusal | None = None) -> str:
    encoding = chardet.detect(data, max_bytes=max(len(data), 1))["encoding"]
    if encoding is None:
        raise otherwise or Refusal("This is not a text file. Save it as plain text and try again.")
    return data.decode(encoding, errors="replace")
