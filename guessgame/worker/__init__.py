"""The processes that work behind the web server, and what keeps them running."""
