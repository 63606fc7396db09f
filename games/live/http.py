"""The same protocol over plain HTTP, for networks that block websockets."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.live import outgoing
from games.live.conversation import Conversation
from games.live.database import in_thread
from games.live.outgoing import encode
from games.queries.rooms import room_on_screen
from guessgame.accounts.models import Player
from guessgame.core.rules.moves import Refusal

NOT_A_PLAYER = Refusal("not_a_player", "Start a round or join a room first.")


@require_POST
async def exchange(request: HttpRequest) -> HttpResponse:
    screen_key = request.GET.get("screen")
    if screen_key and (screen := await in_thread(room_on_screen, screen_key)):
        replies = await Conversation(None, screen.pk).answer(request.body)
    elif not screen_key and isinstance(player := await request.auser(), Player):
        replies = await Conversation(player.pk, None).answer(request.body)
    else:
        replies = [encode(outgoing.error(NOT_A_PLAYER))]
    return HttpResponse(f"[{','.join(replies)}]", content_type="application/json")
