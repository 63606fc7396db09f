"""The figures that an upgrade must not change, read the same way before it and after."""

_SNAPSHOT = ("mode", "lead_in", "length", "seq", "misses", "score", "opponent_score", "closed")
_TOTALS = ("Name", "Nickname", "Completion", "Rounds finished", "Rounds started")
_RESULTS = ("Name", "Round", "Completion", "Bits a letter", "Place", "Guesses", "Votes right", "Team")
_ROUNDS = ("Round", "Mode", "Started", "Finished", "Median or room's bits a letter")
_GUESSES = ("round", "name", "position", "try", "kind", "value", "confidence_percent", "answer", "right")


def of_attempt(player, attempt):
    snapshot = player.resume(attempt)
    turns = [[turn["answer"], turn["misses"], turn["bits"]] for turn in snapshot["turns"]]
    return {key: snapshot[key] for key in _SNAPSHOT} | {"turns": turns}


def of_standings(player, code):
    return [[each["name"], each["place"], each["score"]] for each in player.watch(code)["standings"]]


def of_report(teacher, report):
    sheets = teacher.sheets(f"{report}workbook/")
    return {
        "pupils": _columns(sheets["Pupils"], _TOTALS),
        "results": _columns(sheets["Results"], _RESULTS),
        "rounds": _columns(sheets["Rounds"], _ROUNDS),
        "guesses": _columns(teacher.csv_rows(f"{report}guesses/"), _GUESSES),
    }


def of_class(teacher, school_class):
    return _columns(teacher.sheets(f"{school_class}workbook/")["Pupils"], (*_TOTALS, "Points"))


def _columns(rows, headings):
    return sorted(" | ".join(_text(row[heading]) for heading in headings) for row in rows)


def _text(cell):
    return f"{cell:.4f}" if isinstance(cell, float) else str(cell)
