"""`guessgame operator-link`: the one-time link that makes an account the operator."""

from __future__ import annotations

import argparse

from guessgame.cli.ports import DEFAULT_PORT, port_number


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "print a one-time link that makes an account the operator"
    add_link_parser(subparsers, "operator-link", summary).set_defaults(run=run)


def add_link_parser(
    subparsers: argparse._SubParsersAction[argparse.ArgumentParser], name: str, summary: str
) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument(
        "--port",
        type=port_number,
        default=DEFAULT_PORT,
        metavar="N",
        help="the game's port (default: %(default)s)",
    )
    return parser


def run(args: argparse.Namespace) -> None:
    from guessgame.database.starting import django_ready

    with django_ready():
        print(new_operator_link(args.port))


def new_operator_link(port: int) -> str:
    from guessgame.accounts.actions import invite_operator

    return invitation_link(invite_operator(), port)


def invitation_link(token: str, port: int) -> str:
    from django.conf import settings
    from django.urls import reverse

    site = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    return site + reverse("invitation", args=[token])
