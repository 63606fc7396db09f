"""The address and QR code that bring other people to a page."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class ShareLink:
    site: str
    path: str

    @property
    def url(self) -> str:
        return self.site + self.path

    @property
    def host(self) -> str:
        return self.site.partition("://")[2]

    @property
    def reaches_phones(self) -> bool:
        return not _is_loopback(self.host)

    @property
    def qr(self) -> SafeString:
        return _qr(self.url)


def share_link(request: HttpRequest, path: str) -> ShareLink:
    site = request.build_absolute_uri("/").rstrip("/")
    if _is_loopback(request.get_host()):
        site = settings.LAN_URL or site
    return ShareLink(settings.PUBLIC_URL or site, path)


@lru_cache(maxsize=64)  # Everyone in a room is shown the same one.
def _qr(url: str) -> SafeString:
    return mark_safe(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=2))


def _is_loopback(host: str) -> bool:
    name = split_domain_port(host)[0]
    return name in {"localhost", "[::1]"} or name.startswith("127.") or name.endswith(".localhost")
