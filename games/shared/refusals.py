class RefusedError(Exception):
    """An action that cannot be done. The message is for the player, and says what to do."""
