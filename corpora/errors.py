"""The error that reaches a person as one line instead of a traceback."""


class UserError(Exception):
    """Something the user can put right. The message says what went wrong and what to do."""
