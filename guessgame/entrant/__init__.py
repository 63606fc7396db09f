"""The student’s side of the arena. It needs no database, and the server never imports it."""
