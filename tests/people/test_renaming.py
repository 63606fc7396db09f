from games.accounts.models import Player
from games.models import Seat
from tests.support.account_steps import PASSWORD, register, sign_in
from tests.support.world import Visitor


def rename(operator, visitor, name):
    return operator.post(f"/admin/accounts/player/{visitor.player_id}/change/", {"name": name})


def test_a_renamed_player_signs_in_by_either_name_and_is_told(operator, ada):
    register(ada, "Unkind Name")
    rename(operator, ada, "Kind Name")
    by_old, by_new = Visitor(), Visitor()
    page = by_old.http.post("/sign-in/", {"name": "unkind name", "password": PASSWORD}, follow=True)
    assert "changed your name to Kind Name" in page.text
    sign_in(by_new, "Kind Name")
    assert by_old.player_id == by_new.player_id == ada.player_id


def test_nobody_takes_the_old_name_unless_the_operator_gives_it_back(operator, ada):
    register(ada, "Unkind Name")
    rename(operator, ada, "Kind Name")
    assert "Someone has that name" in register(Visitor(), "Unkind Name").text
    rename(operator, ada, "Unkind Name")
    assert Player.objects.get(pk=ada.player_id).name == "Unkind Name"


def test_the_old_name_leaves_every_room(operator, ada):
    register(ada, "Unkind Name")
    room, namesake = ada.open_room(), Visitor()
    crowded = namesake.open_room()
    namesake.join(crowded, "Unkind Name"), ada.join(crowded)
    ada.join(Visitor().open_room(), "Captain")
    rename(operator, ada, "Kind Name")
    seats = Seat.objects.filter(player=ada.player_id).order_by("pk")
    assert [seat.name for seat in seats] == ["Kind Name", "Kind Name", "Captain"]
    assert "Unkind" not in str(ada.watch(room))


def test_players_are_found_in_any_case(operator, ada):
    register(ada, "Émile Жуков")
    assert "Émile" in operator.get("/admin/accounts/player/", {"q": "éMILE жУКОВ"}).text
