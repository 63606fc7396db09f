"""Asking for the language models' background play."""

from corpora.job_queue import Queue, defer_unless_waiting


def prompt_model() -> None:
    """Have them look for passages to play."""
    defer_unless_waiting("corpora.model_play.job.play_passages", Queue.MODEL)
