"""The same protocol over plain HTTP, for networks that block websockets."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.live import outgoing
from games.live.conversation import Conversation
from games.live.outgoing import encode
from guessgame.accounts.models import Player
from guessgame.core.rules.moves import Refusal

NOT_A_PLAYER = Refusal("not_a_player", "Start a round or join a room first.")


@require_POST
async def exchange(request: HttpRequest) -> HttpResponse:
    player = await request.auser()
    if isinstance(player, Player):
        replies = await Conversation(player.pk).answer(request.body)
    else:
        replies = [encode(outgoing.error(NOT_A_PLAYER))]
    return HttpResponse(f"[{','.join(replies)}]", content_type="application/json")
