"""Checks each statement of a transaction against the order in games/shared/locks.py."""

import re

from django.db import connection

FIRST = ("accounts_schoolclass", "games_plan", "games_room")
UNDER_A_ROOMS_LOCK = ("games_seat", "games_round", "games_vote")
TABLES = (*FIRST, *UNDER_A_ROOMS_LOCK, "games_attempt")
_LOCKS = re.compile(r'^(?:UPDATE|DELETE FROM) "(\w+)"|FOR (?:NO KEY )?UPDATE OF "(\w+)"')


def checking_lock_order():
    """A context manager, for this thread's connection."""
    held = []

    def marker():
        pass

    def check(execute, sql, params, many, context):
        table = (found := _LOCKS.search(sql)) and (found[1] or found[2])
        if table in TABLES and connection.in_atomic_block:
            # The hook is dropped when its transaction ends, however it ends.
            if all(hook is not marker for _, hook, _ in connection.run_on_commit):
                held.clear()
                connection.on_commit(marker)
            if table in FIRST and table not in held:
                assert set(held) <= set(FIRST[: FIRST.index(table)]), f"{table} is locked after {held}"
            assert table not in UNDER_A_ROOMS_LOCK or "games_room" in held, f"{table} is locked with no room"
            held.append(table)
        return execute(sql, params, many, context)

    return connection.execute_wrapper(check)
