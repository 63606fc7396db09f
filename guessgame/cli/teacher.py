"""`guessgame teacher-link`: a one-time link that makes an account a teacher."""

from __future__ import annotations

import argparse

from guessgame.cli.operator import add_link_parser, invitation_link


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "print a one-time link that makes an account a teacher"
    add_link_parser(subparsers, "teacher-link", summary).set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        from guessgame.accounts.actions import invite
        from guessgame.accounts.models import Invitation

        print(invitation_link(invite(Invitation.Role.TEACHER), args.port))
