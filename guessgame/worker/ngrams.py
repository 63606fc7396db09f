"""Saves the lab's n-grams on a server whose database was given its starter passages by another."""

from corpora.imports.training import save_missing_ngrams


def main() -> None:
    save_missing_ngrams()
