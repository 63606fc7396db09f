"""The operator's settings, read from environment variables and checked."""

import os
from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import tzlocal

from corpora.errors import UserError

DEFAULT_PORTS = {"http": 80, "https": 443}


def is_switched_on(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def public_url() -> str:
    """GUESSGAME_PUBLIC_URL written as browsers write an Origin header, or "" if it is unset."""
    url = os.environ.get("GUESSGAME_PUBLIC_URL", "").strip()
    if not url:
        return ""
    malformed = UserError(
        f"GUESSGAME_PUBLIC_URL is {url!r}. "
        "Set it to a scheme and a host with no path, such as https://game.example.org:8443."
    )
    try:
        parts = urlsplit(url.lower())
        port = parts.port
    except ValueError:
        raise malformed from None
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname or parts.path.strip("/") or parts.username:
        raise malformed
    host = parts.netloc.removesuffix(f":{port}") if port == DEFAULT_PORTS[parts.scheme] else parts.netloc
    return f"{parts.scheme}://{host}"


def listen_address() -> str:
    given = os.environ.get("GUESSGAME_LISTEN") or "127.0.0.1"
    try:
        address = IPv4Address(given)
    except ValueError:
        raise UserError(
            f"GUESSGAME_LISTEN is {given!r}. Set it to an IPv4 address of this computer."
        ) from None
    if not address.is_loopback and not public_url():
        raise UserError("GUESSGAME_LISTEN is for a server behind a proxy. Set GUESSGAME_PUBLIC_URL too.")
    return given


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """Unless they are named, a proxy on this computer."""
    named = os.environ.get("GUESSGAME_PROXIES", "").replace(",", " ").split()
    try:
        return [ip_network(network) for network in named or ("127.0.0.0/8", listen_address())]
    except ValueError as error:
        raise UserError(f"GUESSGAME_PROXIES: {error}. List addresses or networks, as 10.0.0.0/24.") from None


def people_per_address() -> int:
    given = os.environ.get("GUESSGAME_PEOPLE_PER_ADDRESS") or "500"
    if not given.isdecimal() or int(given) < 10:
        raise UserError(f"GUESSGAME_PEOPLE_PER_ADDRESS is {given!r}. Set it to a whole number, 10 or more.")
    return int(given)


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise UserError("REDIS_URL must look like redis://:PASSWORD@HOST:PORT. Correct it, or unset it.")
    return url


def time_zone() -> str:
    name = os.environ.get("GUESSGAME_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise UserError(
            f"There is no time zone called {name!r}. Set GUESSGAME_TIME_ZONE to a name such as Europe/Paris."
        ) from None
    return name
