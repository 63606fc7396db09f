"""`guessgame serve`: from nothing to a game that can be played."""

import argparse
import os
import sys
from contextlib import ExitStack
from typing import Any

from corpora.errors import UserError
from guessgame.cli.arguments import DEFAULT_PORT, port_number
from guessgame.cli.links import new_link, note_address
from guessgame.cli.worker import model_worker, scheduler
from guessgame.worker.model_choice import wanted_models


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("serve", help="start the game", description="Start the game.")
    parser.add_argument(
        "--port", type=port_number, default=DEFAULT_PORT, metavar="N", help="the port (default: %(default)s)"
    )
    parser.add_argument("--lan", action="store_true", help="let other devices on the network play")
    parser.add_argument("--no-model", action="store_true", help="do not download or run any language model")
    parser.add_argument("--no-library", action="store_true", help="do not fetch the library of open texts")
    parser.set_defaults(run=run, stopped_status=0)


def run(args: argparse.Namespace) -> None:
    import ifaddr

    from guessgame.database.starting import django_ready
    from guessgame.database.watch import watched_database
    from guessgame.environment import listen_address
    from guessgame.web.addresses import check_port_is_free, lan_addresses
    from guessgame.web.event_loop import use_fast_event_loop

    models = () if args.no_model else wanted_models()
    interface = "0.0.0.0" if args.lan else listen_address()
    check_port_is_free(interface, args.port)
    addresses = lan_addresses(ifaddr.get_adapters()) if args.lan else []
    lan_urls = [f"http://{address}:{args.port}" for address in addresses]
    # The settings read these.
    os.environ["GUESSGAME_NO_LIBRARY"] = str(args.no_library)
    os.environ["GUESSGAME_LAN"] = str(args.lan)
    os.environ["GUESSGAME_LAN_URL"] = lan_urls[0] if lan_urls else ""

    use_fast_event_loop()
    with django_ready() as is_private, watched_database(is_private=is_private), ExitStack() as workers:
        from django.conf import settings

        from corpora.actions import expect_model_worker, expect_no_model_worker
        from games.accounts.queries import has_operator
        from guessgame.web.server import run_server

        local_url = f"http://{'127.0.0.1' if interface == '0.0.0.0' else interface}:{args.port}"
        note_address(settings.PUBLIC_URL or settings.LAN_URL or local_url)
        operator_link = None if has_operator() else new_link("operator", local_url)

        def on_listening() -> None:
            _announce(local_url, args.lan, lan_urls, operator_link)
            # Only now, so that it neither slows the start nor prints across the QR code.
            workers.enter_context(scheduler())
            _save_missing_ngrams(workers)
            if not args.no_model:
                workers.enter_context(model_worker())

        load_built_in_texts()
        _ask_for_library(not args.no_library)
        if args.no_model:
            expect_no_model_worker()
        else:
            expect_model_worker(models)
        run_server(interface, args.port, on_listening)


def load_built_in_texts() -> None:
    from corpora.queries import is_ready_for_a_first_round
    from guessgame.worker.processes import child_process

    if is_ready_for_a_first_round():
        return
    print("Loading the starter passages. This happens once.", flush=True)
    with child_process("starter") as loader:
        if loader.wait() != 0:
            raise UserError("The starter passages did not load. Put right any error above, and start again.")


def _ask_for_library(is_wanted: bool) -> None:
    from corpora.library.actions import forget_failures_elsewhere, want, want_nothing
    from corpora.library.catalogue import entries_in
    from corpora.text.languages import ENGLISH

    if is_wanted:
        forget_failures_elsewhere()
        want(entries_in(ENGLISH.code))
    else:
        want_nothing()


def _save_missing_ngrams(workers: ExitStack) -> None:
    from corpora.starter.ngrams import starter_ngrams_saved
    from guessgame.worker.processes import child_process

    if not starter_ngrams_saved():
        workers.enter_context(child_process("ngrams"))


def _announce(local_url: str, on_lan: bool, lan_urls: list[str], operator_link: str | None) -> None:
    from django.conf import settings

    print(f"The Shannon Game is at {local_url}")
    if settings.PUBLIC_URL:
        print(f"Its public address is {settings.PUBLIC_URL}")
    if lan_urls:
        _print_qr_code(lan_urls[0])
        print(f"Phones on this network can scan the code, or open {' or '.join(lan_urls)}")
    elif on_lan:
        print("This computer is on no network, so phones cannot reach it. Connect it and start again.")
    elif not settings.PUBLIC_URL:
        print("Only this computer can reach it. To let phones join, press Ctrl-C and start it with --lan.")
    if operator_link:
        print(f"To become its operator, open this one-time link: {operator_link}")
    print(f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop.", flush=True)


def _print_qr_code(url: str) -> None:
    import segno

    # The compact form is half the size, but needs block characters.
    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
