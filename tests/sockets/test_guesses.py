from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus


def wrong_for(symbol):
    return "q" if symbol == "z" else "z"


def test_a_resend_gets_the_first_answer_and_counts_once(new_client):
    client = new_client()
    text = client.play()
    message = client.move(wrong_for(text[0]))
    first = client.guess(message["value"])
    client.type_out(text[:3])
    assert client.ask(message) == first
    client.connect()
    assert client.ask(message) == first
    assert client.stored() == [message["value"], *text[:3]]


def test_of_two_connections_racing_one_wins_and_the_other_gets_a_snapshot(new_client):
    one = new_client()
    text = one.play()
    two = new_client(same_cookies_as=one)
    two.connect()
    two.resume(one.attempt)
    for position in range(10):
        one.send(one.move(text[position]))
        two.send(two.move(None))
        assert sorted([one.receive()["type"], two.receive()["type"]]) == ["snapshot", "verdict"]
        assert one.resume() == two.resume()
    assert len(one.stored()) == one.position == 10


def test_keys_typed_ahead_continue_the_text_and_are_dropped_after_a_miss(new_client):
    client = new_client()
    text = client.play()
    typed = [text[0], text[1], wrong_for(text[2]), text[2], text[3]]
    for index, value in enumerate(typed):
        client.send(client.move(value, seq=index + 1, position=index, ahead=index > 0))
    assert [client.receive()["type"] for _ in typed] == ["verdict"] * 3 + ["dropped"] * 2
    assert client.stored() == typed[:3]


def test_bad_messages_get_clear_errors_and_harm_nothing(new_client):
    client = new_client()
    text = client.play()
    for message, code, cause in [
        ("{not json", "malformed", "Invalid JSON"),
        ("", "malformed", "Invalid JSON"),
        (b"\xff\xfe", "malformed", "Invalid JSON"),
        ("[" * 1000, "malformed", "Invalid JSON"),
        ("[]", "malformed", "object"),
        ({"type": "cheat"}, "malformed", "'guess'"),
        (client.move("a", seq="1"), "malformed", "seq"),
        (client.move("a", seq=10**30), "malformed", "seq"),
        (client.move("a", colour="red"), "malformed", "colour"),
        (client.move("\ud800"), "malformed", "Invalid JSON"),
        (client.move("\x00"), "invalid_guess", "one letter"),
        (client.move("ab"), "invalid_guess", "one letter"),
        (client.move("a" * 2000), "too_large", "1,024 bytes"),
    ]:
        reply = client.ask(message)
        assert (reply["type"], reply["code"]) == ("error", code)
        assert cause in reply["message"]
    client.type_out(text[:2])
    assert client.stored() == list(text[:2])


def test_a_huge_message_closes_only_that_socket(new_client):
    client = new_client()
    text = client.play()
    client.type_out(text[:2])
    with pytest.raises(ConnectionClosed) as closing:
        client.ask("x" * 20_000)
    assert closing.value.rcvd.code == 1009
    client.connect()
    assert client.resume()["seq"] == 2


def test_a_flood_is_warned_then_cut_off_and_a_bystander_plays_on(new_client):
    flooder, bystander = new_client(), new_client()
    flooder.play()
    text = bystander.play()
    codes = set()
    with pytest.raises(ConnectionClosed) as closing:
        for _ in range(100):
            for _ in range(100):
                flooder.send({"type": "ping"})
            codes |= {flooder.receive().get("code") for _ in range(100)}
    assert (codes, closing.value.rcvd.code) == ({None, "too_fast"}, 4429)
    bystander.type_out(text[:5])


def test_another_sites_page_and_a_stranger_are_turned_away(new_client, live_site):
    player, stranger = new_client(), new_client()
    player.play()
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus):
            player.connect(origin=origin)
    player.connect(origin=live_site.url)
    assert player.ask({"type": "ping"})["type"] == "pong"
    stranger.connect()
    with pytest.raises(ConnectionClosed) as closing:
        stranger.receive()
    assert closing.value.rcvd.code == 4401


def test_a_room_pushes_its_changes_to_everyone_watching(new_client):
    host, friend = new_client(), new_client()
    code = host.post("/rooms/")
    host.connect()
    host.send({"type": "watch", "room": code})
    assert host.receive()["players"] == 1
    friend.join(code, "Friend")
    host.receive_until(lambda room: room["players"] == 2)
    host.post(f"/r/{code}/start/")
    host.resume(host.receive_until(lambda room: room["phase"] == "playing")["you"]["attempt"])
    host.type_out(host.site.text_of(host.attempt)[:4])
    host.receive_until(lambda room: room["standings"][0]["position"] == 4)
    host.post(f"/r/{code}/end/")
    assert host.receive_until(lambda room: room["phase"] == "podium")["you"]["place"] == 1


def test_the_client_printed_in_the_docs_plays_a_round(live_site, capsys):
    protocol = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    client = protocol.split("```python")[1].split("```")[0]
    exec(client.replace(":8000", f":{live_site.port}"), {})
    assert 4 < float(capsys.readouterr().out.split()[0]) < 8
