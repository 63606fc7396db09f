"""A seat's votes in the room against the machine. Like a guess, a vote is answered only once it is stored."""

from corpora.errors import Refusal
from games.live.database import in_thread
from games.live.feeds import feed_of
from games.live.incoming import Vote
from games.live.outgoing import encode
from games.live.writer import vote_writer
from games.play.actions.guesses import Fate
from games.rooms.actions.voting import CastVote
from games.rooms.queries.ballots import vote_of
from games.rules.moves import Kind, Move

NO_BALLOT = Refusal("The vote on that letter is not open.", code="too_late")
NOT_STORED = Refusal("That vote could not be saved. Send it again.", code="unavailable")


async def cast(message: Vote, room_id: int, seat_id: int, player_id: int) -> list[str] | Refusal:
    feed = feed_of(room_id)
    feed.hear_from(seat_id, True)
    bulletin = await feed.bulletin(seat_id, player_id)
    if bulletin is None:
        return NOT_STORED
    round_, ballot = bulletin.view.round, bulletin.view.ballot
    if not (round_ and ballot and round_.number == message.round and bulletin.knows(seat_id, player_id)):
        return NO_BALLOT
    move = ballot.puzzle.game.read(Move(Kind.GUESS, message.value))
    if isinstance(move, Refusal):
        return move
    fate = await vote_writer.store(CastVote(seat_id, round_.pk, message.position, move.value))
    if fate is Fate.FAILED:
        return NOT_STORED
    feed.prompted.set()
    value: str | None = move.value
    if fate is Fate.LOST:
        value = await in_thread(vote_of, seat_id, round_.pk, message.position)
    if value is None:
        return NO_BALLOT
    return [encode({"type": "voted", "round": message.round, "position": message.position, "value": value})]
