"""Where the server can listen, and where phones can find it."""

import errno
import ipaddress
import socket
from collections.abc import Iterable

import ifaddr

from corpora.errors import UserError

# Containers, virtual machines and VPNs: their addresses rarely reach the room.
VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "virbr", "virtual", "vbox", "vmnet", "tun", "wg")


def check_port_is_free(interface: str, port: int) -> None:
    try:
        socket.create_server((interface, port)).close()
    except OSError as error:
        problem = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise UserError(
            f"Port {port} {problem}. Choose another with --port, such as --port {_another_port(port)}."
        ) from error


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that other devices might reach, likeliest first."""
    ranked = []
    for adapter in adapters:
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS)
        for address in (ipaddress.IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                ranked.append((virtual, not address.is_private, str(address)))
    return [address for _, _, address in sorted(ranked)]


def _another_port(port: int) -> int:
    return port + 1 if 1024 <= port < 65535 else 8000
