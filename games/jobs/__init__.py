"""Work done on a schedule. Every module here is found by the process in `guessgame.worker.periodic`."""
