"""Sparing a test's server the work that the live site has already done."""

import shutil


def warmed(data_directory, live_site):
    """Without these copies it would count the lab's n-grams and compress the static files again."""
    for folder in (*live_site.data_directory.glob("ngrams-*"), live_site.data_directory / "static"):
        shutil.copytree(folder, data_directory / folder.name)
    return data_directory
