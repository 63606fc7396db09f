import pytest

from tests.sockets.client import SocketClient


@pytest.fixture
def new_client(live_site):
    clients = []

    def make(same_cookies_as=None):
        clients.append(SocketClient(live_site, same_cookies_as and same_cookies_as.http))
        return clients[-1]

    yield make
    for client in clients:
        client.close()
        client.http.close()
