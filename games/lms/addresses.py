"""This site's addresses as a tool, and which of a platform's it may use."""

from collections.abc import Collection
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import regex
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from games.shared.share_links import share_link

# Strict, so that every parser, and a browser's policy, takes the same host from it.
_ADDRESS = regex.compile(
    r"(https?)://([a-z0-9.-]{1,200}|\[[0-9a-f:]{2,39}\])(?::([0-9]{1,5}))?(?:[/?][!-~]*)?",
    regex.IGNORECASE | regex.ASCII,
)
_USUAL_PORTS = {"http": "80", "https": "443"}


class Tool(NamedTuple):
    login_url: str
    launch_url: str
    keys_url: str


def tool_at(request: HttpRequest) -> Tool:
    return Tool(*(share_link(request, reverse(name)).url for name in ("lms-login", "lms-launch", "lms-keys")))


def origin_of(url: str) -> str:
    """Empty for what is not a plain web address."""
    if not (match := _ADDRESS.fullmatch(url)) or int(match[3] or 0) > 65535:
        return ""
    scheme, host, port = match[1].lower(), match[2].lower(), match[3]
    return f"{scheme}://{host}" if port in (None, _USUAL_PORTS[scheme]) else f"{scheme}://{host}:{port}"


def is_safe(url: str) -> bool:
    """It is https, or else both it and this site are on loopback."""
    return _is_site_on_loopback() if is_on_loopback(url) else origin_of(url).startswith("https:")


def is_among(url: str, origins: Collection[str]) -> bool:
    return origin_of(url) in origins and is_safe(url)


def is_on_loopback(url: str) -> bool:
    try:
        host = urlsplit(origin_of(url)).hostname or ""
        return host == "localhost" or host.endswith(".localhost") or ip_address(host).is_loopback
    except ValueError:
        return False


def _is_site_on_loopback() -> bool:
    is_on_lan = "*" in settings.ALLOWED_HOSTS
    return not is_on_lan and is_on_loopback(settings.PUBLIC_URL or f"http://{settings.LISTEN_ADDRESS}")
