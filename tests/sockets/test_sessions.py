"""Ending a session ends its sockets."""

import asyncio
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed

from games.live.sockets import PlaySocket
from tests.sockets.client import SocketClient

PASSWORD = "tide boat gull"


def sign_out(site, player, name):
    player.http.post("/sign-out/", headers={"X-CSRFToken": player.http.cookies["guessgame_csrf"]})


def change_password_elsewhere(site, player, name):
    elsewhere = SocketClient(site)
    elsewhere.post("/sign-in/", name=name, password=PASSWORD)
    elsewhere.post("/account/password/", password=PASSWORD, new_password="another three words")


def delete(site, player, name):
    token = {"X-CSRFToken": player.http.cookies["guessgame_csrf"]}
    player.http.post("/account/delete/", data={"password": PASSWORD}, headers=token)


def test_a_socket_closes_when_its_session_ends_and_others_play_on(live_site, new_client):
    bystander, players = new_client(), []
    bystander.play()
    for ending in (sign_out, change_password_elsewhere, delete):
        players.append(player := new_client())
        player.post("/register/", name=(name := f"Simulated Leaver {len(players)}"), password=PASSWORD)
        player.play()
        ending(live_site, player, name)

    for player in players:
        with pytest.raises(ConnectionClosed) as closed:
            player.receive()
        assert closed.value.rcvd.code == 4401
    assert bystander.guess("e")["type"] == "verdict"


def test_a_cancelled_socket_stops_watching_its_room():
    socket = PlaySocket()
    socket.conversation = conversation = Mock()

    async def cancel():
        task = asyncio.create_task(socket({}, asyncio.Event().wait, None))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    conversation.end.assert_called_once()
