"""Pupils whose labels suggest that they are one child."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from games.accounts.rosters import is_numbered, label_key
from games.classroom.queries.classes import Member

_MOST_OFFERED = 10


def namesakes_among(members: Sequence[Member]) -> list[tuple[Member, Member]]:
    return list(islice(filter(_could_be_one, _matching(members)), _MOST_OFFERED))


def _matching(members: Sequence[Member]) -> Iterator[tuple[Member, Member]]:
    """The same words in any order; or a typed "Ann", if just one label has that and more."""
    keys = {member.pupil_id: label_key(member.label) for member in members if member.label}
    with_word: dict[str, set[int]] = defaultdict(set)
    for pupil_id, key in keys.items():
        for word in key:
            with_word[word].add(pupil_id)
    by_id = {member.pupil_id: member for member in members}
    for pupil_id, key in keys.items():
        including = set.intersection(*(with_word[word] for word in key)) - {pupil_id}
        for other_id in sorted(including):
            if keys[other_id] == key:
                if other_id < pupil_id:
                    yield by_id[other_id], by_id[pupil_id]
            elif len(including) == 1 and not by_id[pupil_id].card_code:
                yield by_id[other_id], by_id[pupil_id]


def _could_be_one(pair: tuple[Member, Member]) -> bool:
    """Not if a register listed them as two."""
    one, other = pair
    if one.student_id and other.student_id:
        return one.student_id == other.student_id
    return not (one.card_code and other.card_code and any(is_numbered(each.label) for each in pair))
