"""`guessgame operator-link`: the one-time link that makes an account the operator."""

from __future__ import annotations

import argparse

from guessgame.cli.ports import DEFAULT_PORT, port_number


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "print a one-time link that makes an account the operator"
    parser = subparsers.add_parser("operator-link", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument(
        "--port",
        type=port_number,
        default=DEFAULT_PORT,
        metavar="N",
        help="the game's port (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from guessgame.database import django_ready

    with django_ready():
        print(new_operator_link(args.port))


def new_operator_link(port: int) -> str:
    from django.conf import settings
    from django.urls import reverse

    from guessgame.accounts.actions import invite_operator

    site = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    return site + reverse("invitation", args=[invite_operator()])
