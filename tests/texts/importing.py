"""Importing through the site's own forms, with the importer's work done in this process."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from corpora.imports.job import try_next_import
from corpora.models import Corpus
from tests.support.teacher import submit

GERMAN_FILE = Path(__file__).parents[1] / "data" / "die-faehre.txt"
GERMAN = GERMAN_FILE.read_text("utf-8")


def send(teacher, data, language="de"):
    """Returns the address of the progress page."""
    form = {"language": language, "file": SimpleUploadedFile("faehre.txt", data)}
    return teacher.http.post("/texts/import/", form).url


def outcome(teacher, address):
    try_next_import()
    return teacher.page(address)


def save_draft(teacher):
    corpus = Corpus.objects.get(is_draft=True)
    submit(teacher, "save-text", corpus.slug, title="Die Fähre", author="Niemand", licence="CC0")
    corpus.refresh_from_db()
    return corpus


def import_german(teacher):
    outcome(teacher, send(teacher, GERMAN.encode()))
    return save_draft(teacher)
