"""Saves the lab's n-grams on a server whose database was given its starter passages by another."""

from corpora.starter.ngrams import save_starter_ngrams
from corpora.starter.selection import starter_training_text


def main() -> None:
    save_starter_ngrams(starter_training_text())
