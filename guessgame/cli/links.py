"""`guessgame operator-link` and `teacher-link`: one-time links that give an account a role."""

import argparse
from pathlib import Path
from typing import Any

from guessgame.cli.arguments import DEFAULT_PORT


def add_parser(subparsers: Any) -> None:
    for role, title in (("operator", "the operator"), ("teacher", "a teacher")):
        summary = f"print a one-time link that makes an account {title}"
        parser = subparsers.add_parser(f"{role}-link", help=summary, description=f"{summary.capitalize()}.")
        parser.set_defaults(run=run, role=role)


def run(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        noted = _address_file()
        site = noted.read_text(encoding="utf-8") if noted.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
        print(new_link(args.role, site))


def note_address(site: str) -> None:
    """Where the game was last served, for the links that later commands print."""
    _address_file().write_text(site, encoding="utf-8")


def new_link(role: str, site: str) -> str:
    from django.conf import settings
    from django.urls import reverse

    from games.accounts.actions import invite, invite_operator
    from games.accounts.models import Invitation

    token = invite_operator() if role == Invitation.Role.OPERATOR else invite(Invitation.Role(role))
    return (settings.PUBLIC_URL or site) + reverse("invitation", args=[token])


def _address_file() -> Path:
    from django.conf import settings

    return Path(settings.DATA_DIR, "address")
