"""`guessgame corpus`: add public corpora, list and remove any, or see what a file would give."""

import argparse
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpora.errors import Refusal, UserError
from corpora.text.languages import ENGLISH, LANGUAGES
from guessgame.cli.arguments import read_file
from guessgame.cli.tables import print_table

if TYPE_CHECKING:
    from corpora.reading.book import Book

_PASSAGES_SHOWN = 5
_LABEL_LENGTHS = {"title": 200, "author": 200, "licence": 200, "source": 300}


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("corpus", help="import, list and remove texts")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    add = commands.add_parser("add", help="import each file as a public text, never ranked")
    add.add_argument("files", nargs="+", metavar="FILE")
    for label in _LABEL_LENGTHS:
        add.add_argument(f"--{label}", default="", metavar="TEXT", help=f"the {label} that its page shows")
    add.set_defaults(run=_add)

    commands.add_parser("list", help="list every text").set_defaults(run=_list)

    remove = commands.add_parser("remove", help="delete a text, keeping the results played on it")
    remove.add_argument("name", metavar="NAME", help="as `guessgame corpus list` prints it")
    remove.set_defaults(run=_remove)

    preview = commands.add_parser("preview", help="show what a file would give, and store nothing")
    preview.add_argument("file", metavar="FILE")
    preview.add_argument("--jsonl", action="store_true", help="print every passage as a line of JSON")
    preview.set_defaults(run=_preview)

    for command in (add, preview):
        command.add_argument("--language", choices=LANGUAGES, default=ENGLISH.code, help="default: en")


def _preview(args: argparse.Namespace) -> None:
    book = _read(args.file, args.language)
    cuts = [passage.cut for passage in book.passages]
    if args.jsonl:
        lines = [json.dumps({"lead_in": cut.lead_in, "text": cut.text}, ensure_ascii=False) for cut in cuts]
    else:
        shown = cuts[:: max(len(cuts) // _PASSAGES_SHOWN, 1)][:_PASSAGES_SHOWN]
        lines = [
            f"{', '.join(filter(None, (book.title, book.author))) or args.file}: {len(cuts):,} passages",
            *(f"Left out, {share:5.1%}: {reason}" for reason, share in book.left_out.items()),
            *(f"\n{cut.lead_in} | {cut.printed_text}" for cut in shown),
        ]
    try:
        # UTF-8 whatever the terminal, since a Windows pipe would otherwise fail on Russian.
        sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
        sys.stdout.flush()
    except BrokenPipeError:  # As under `head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _add(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    for label, longest in _LABEL_LENGTHS.items():
        if len(getattr(args, label)) > longest:
            raise UserError(f"--{label} may have at most {longest} characters.")
    refused = 0
    with django_ready():
        for file in args.files:
            try:
                print(f"{file}: {add_file(file, args)}", flush=True)
            except UserError as refusal:
                print(refusal, file=sys.stderr, flush=True)
                refused += 1
    if refused:
        sys.exit(1)


def add_file(file: str, args: argparse.Namespace) -> str:
    """Django must be ready. Returns what to tell the operator."""
    from corpora.actions import store_corpora
    from corpora.imports.building import draft_of_book
    from corpora.machines.registry import missing_machines
    from guessgame.database.starting import one_process_at_a_time

    language, book = LANGUAGES[args.language], _read(file, args.language)
    book = replace(book, title=args.title or book.title, author=args.author or book.author)
    with one_process_at_a_time("import"):
        try:
            draft = draft_of_book(book, Path(file).name, language, None, lambda step, fraction: None)
        except Refusal as repeat:
            return str(repeat)
        corpus = draft.corpus
        corpus.licence, corpus.source = args.licence, args.source
        corpus.is_draft, corpus.is_public = False, True
        store_corpora([corpus], draft.passages, draft.plays)
    missing = ", ".join(machine.name for machine in missing_machines(language, corpus.prose_symbols))
    added = f"added {len(draft.passages):,} passages as {corpus.slug}, public at {corpus.get_absolute_url()}"
    return f"{added}\n  It is too short to train {missing}." if missing else added


def _list(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        from django.db.models import Count, Q

        from corpora.queries import listed_corpora

        corpora = listed_corpora().filter(is_draft=False).select_related("owner")
        rows = [("NAME", "LANGUAGE", "PASSAGES", "FOR", "TITLE")]
        for corpus in corpora.annotate(total=Count("passages", Q(passages__hidden=False))):
            audience = "everyone" if corpus.is_public else str(corpus.owner or "nobody")
            rows.append((corpus.slug, corpus.language, str(corpus.total), audience, corpus.title))
    print_table(rows)


def _remove(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        from corpora.actions import delete_corpus
        from corpora.queries import listed_corpora

        corpus = listed_corpora().filter(slug=args.name).first()
        if corpus is None:
            raise UserError(f"No text is called {args.name}. `guessgame corpus list` prints their names.")
        if corpus.origin:
            raise UserError("Only an import can be removed. To withdraw this, unpublish it in /admin/.")
        delete_corpus(corpus)
    print(f"Removed “{corpus}”. The results played on it are kept.")


def _read(file: str, language_code: str) -> "Book":
    from corpora.reading.book import read_book
    from corpora.reading.refusal import MAX_FILE_BYTES

    try:
        return read_book(read_file(file, MAX_FILE_BYTES), Path(file).name, LANGUAGES[language_code])
    except Refusal as refusal:
        raise UserError(f"{file}: {refusal}") from None
