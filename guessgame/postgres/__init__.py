"""The private PostgreSQL cluster that the game runs when it is given no DATABASE_URL."""
