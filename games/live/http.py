"""Plain HTTP: taking a seat, which sets a cookie, and the protocol for networks that block websockets."""

from collections.abc import Awaitable, Callable
from functools import wraps

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.views.decorators.http import require_POST

from games.actions.refusals import RefusedError
from games.actions.seating import Arrival, Seated, take_seats
from games.live import outgoing
from games.live.batches import Batches
from games.live.callers import calling_player_id, identify, is_own_origin
from games.live.conversation import UNAVAILABLE, Conversation
from games.live.database import report_outage
from games.live.incoming import parse_join
from games.live.outgoing import encode
from guessgame.accounts.sessions import set_session_cookie
from guessgame.core.rules.moves import Refusal
from guessgame.core.text.names import NameRefusedError, tidy_name

View = Callable[[HttpRequest], Awaitable[HttpResponse]]

NOT_A_PLAYER = Refusal("not_a_player", "Start a round or join a room first.")

_take_seat: Batches[Arrival, Seated | RefusedError] = Batches(take_seats)


def _guarded(view: View) -> View:
    @require_POST
    @wraps(view)
    async def guarded(request: HttpRequest) -> HttpResponse:
        if not is_own_origin(request.headers):
            return HttpResponseForbidden("Only this site’s own pages may play.", content_type="text/plain")
        try:
            return await view(request)
        except DatabaseError as error:
            report_outage(error)
            return _refuse(UNAVAILABLE, status=503)

    return guarded


@_guarded
async def exchange(request: HttpRequest) -> HttpResponse:
    player_id, screen_room_id = await identify(request.headers, request.GET.get("screen"))
    if not (player_id or screen_room_id):
        return _refuse(NOT_A_PLAYER)
    return _reply(await Conversation(player_id, screen_room_id).answer(request.body))


@_guarded
async def join(request: HttpRequest) -> HttpResponse:
    message = parse_join(request.body)
    if isinstance(message, Refusal):
        return _refuse(message)
    try:
        name = tidy_name(message.name) if message.name.strip() else ""
    except NameRefusedError as refusal:
        return _refuse(Refusal("refused", str(refusal)))
    seated = await _take_seat(Arrival(await calling_player_id(request.headers), name), message.room)
    if isinstance(seated, RefusedError):
        return _refuse(Refusal("refused", str(seated)))
    response = _reply([encode({"type": "seated", "room": message.room, "name": seated.seat.name})])
    if seated.new_session_key:
        set_session_cookie(response, seated.new_session_key)
    return response


def _refuse(refusal: Refusal, status: int = 200) -> HttpResponse:
    return _reply([encode(outgoing.error(refusal))], status)


def _reply(messages: list[str], status: int = 200) -> HttpResponse:
    return HttpResponse(f"[{','.join(messages)}]", content_type="application/json", status=status)
