"""A room's code is read as people type it."""

from tests.support.world import Visitor


def test_joining_and_watching_need_no_capitals_and_allow_spaces():
    room, friend = Visitor().open_room(), Visitor()
    typed = f" {room.code[:3]} {room.code[3:]} ".lower()
    seated = friend.ask({"type": "join", "room": typed, "name": "Ada"}, "/live/join/")
    assert seated == {"type": "seated", "room": room.code, "name": "Ada"}
    assert friend.ask({"type": "watch", "room": typed})["you"]["name"] == "Ada"
    refusal = friend.ask({"type": "watch", "room": typed[:-2]})
    assert refusal["code"] == "malformed" and "six letters and digits" in refusal["message"]
