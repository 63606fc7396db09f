from corpora.errors import Refusal


class RunnerError(Refusal):
    """Only a runner is told it, so it stays in English and is in no catalogue."""
