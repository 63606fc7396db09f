"""What a request was before it passed through the proxy: its scheme and its client's address."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from guessgame.web.handlers import Application


def behind_proxy(application: Application) -> Application:
    async def informed_application(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])  # Of a repeated header this keeps the last, which is the proxy's.
        # Only the proxy can reach us, so a proxy that says nothing is not sent round in redirects.
        if settings.SECURE_SSL_REDIRECT and headers.get(b"x-forwarded-proto") != b"http":
            scope = scope | {"scheme": "https"}
        if forwarded := headers.get(b"x-forwarded-for"):
            scope = scope | {"client": [client_address(scope["client"][0], forwarded), 0]}
        await application(scope, receive, send)

    return informed_application


def client_address(peer: str, forwarded_for: bytes) -> str:
    if forwarded_for and _is_trusted(peer):
        with suppress(ValueError):
            # The client may have written every address but the last.
            return str(ip_address(forwarded_for.split(b",")[-1].strip().decode()))
    return peer


def _is_trusted(address: str) -> bool:
    return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
