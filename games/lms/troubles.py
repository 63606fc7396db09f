"""What can go wrong between here and a platform. Its own words are never kept: they might name anyone."""

from enum import StrEnum
from http import HTTPStatus

from corpora.errors import Refusal
from corpora.marks import translatable


class Problem(StrEnum):
    DOWN = "down"
    SLOW = "slow"
    FAULTY = "faulty"
    UNREADABLE = "unreadable"
    LOCKED = "locked"
    MISSING = "missing"
    NEWER = "newer"
    REFUSED = "refused"
    UNLISTED = "unlisted"
    BY_EMAIL = "by_email"


_SENTENCES = {
    # Translators: an LMS is a learning platform, such as Moodle or Canvas.
    Problem.DOWN: translatable("The LMS could not be reached."),
    Problem.SLOW: translatable("The LMS took too long to answer."),
    Problem.FAULTY: translatable("The LMS is busy or has a fault ({detail})."),
    Problem.UNREADABLE: translatable("The LMS’s answer could not be read."),
    Problem.LOCKED: translatable("The LMS did not let the game in ({detail}). Tell the operator."),
    Problem.MISSING: translatable("The LMS no longer has this ({detail})."),
    Problem.NEWER: translatable("The LMS says that it has a newer grade ({detail})."),
    Problem.REFUSED: translatable("The LMS refused it ({detail})."),
    Problem.UNLISTED: translatable("The operator has not listed {detail} among this LMS’s addresses."),
    Problem.BY_EMAIL: translatable(
        "The LMS knows this pupil only by e-mail address, which is not kept here."
    ),
}
_BY_STATUS: dict[int, Problem] = {
    HTTPStatus.UNAUTHORIZED: Problem.LOCKED,
    HTTPStatus.FORBIDDEN: Problem.LOCKED,
    HTTPStatus.NOT_FOUND: Problem.MISSING,
    HTTPStatus.CONFLICT: Problem.NEWER,
    HTTPStatus.TOO_MANY_REQUESTS: Problem.FAULTY,
}
# These mend themselves, so a grade is never given up for them.
OUTAGES = (Problem.DOWN, Problem.SLOW, Problem.FAULTY, Problem.UNREADABLE)


class Trouble(Refusal):
    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__(_SENTENCES[problem], code=problem, detail=detail)
        self.problem, self.detail = problem, detail


def trouble_of_status(status: int) -> Trouble:
    otherwise = Problem.FAULTY if status >= HTTPStatus.INTERNAL_SERVER_ERROR else Problem.REFUSED
    return Trouble(_BY_STATUS.get(status, otherwise), f"HTTP {status}")
