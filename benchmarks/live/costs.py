"""Processor time, which means something even when the machine is busy."""

import time
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.live.crowd import Player

SPENDERS = ("web", "postgres", "generator")


class Meter:
    def __init__(self, web_pids: Iterable[int], postmaster_pid: int) -> None:
        self.web = [psutil.Process(pid) for pid in web_pids]
        self._postmaster = psutil.Process(postmaster_pid)

    def read(self) -> np.ndarray:
        """The seconds that each of SPENDERS has used."""
        postgres = sum(self._postmaster.cpu_times()[:4])  # With its children that have ended.
        for backend in self._postmaster.children():
            with suppress(psutil.NoSuchProcess):
                postgres += sum(backend.cpu_times()[:2])
        return np.array([sum(sum(each.cpu_times()[:2]) for each in self.web), postgres, time.process_time()])


def cost_figures(shape: str, unit: str, seconds: np.ndarray, count: int = 1) -> dict[str, float]:
    return {
        f"{shape}_{spender}_ms_per_{unit}": round(1000 * float(spent) / count, 3)
        for spender, spent in zip(SPENDERS, seconds, strict=True)
    }


class Phases:
    """Divides the cost of staggered rounds among starts, guesses and results.

    From the last start to the first finish there are only guesses. Their cost is taken off what
    was spent before and after.
    """

    def __init__(self, meter: Meter, players: list[Player]) -> None:
        self._meter, self._players = meter, players
        self._starts = 0
        self._opening = self._reading()
        self._all_started = self._first_finish = None

    def note_start(self) -> None:
        self._starts += 1
        if self._starts == len(self._players):
            self._all_started = self._reading()

    def note_finish(self) -> None:
        if self._first_finish is None:
            self._first_finish = self._reading()

    def figures(self, shape: str) -> dict[str, float]:
        readings = [self._opening, self._all_started, self._first_finish, self._reading()]
        starting, guessing, finishing = np.diff(readings, axis=0)
        count = len(self._players)
        figures = cost_figures(shape, "player", (readings[-1] - readings[0])[1:], count)
        if guessing[0] < count:  # The server was so slow that the phases ran together.
            return figures
        a_guess = guessing[1:] / guessing[0]
        return (
            figures
            | cost_figures(shape, "start", starting[1:] - starting[0] * a_guess, count)
            | cost_figures(shape, "guess", a_guess)
            | cost_figures(shape, "result", finishing[1:] - finishing[0] * a_guess, count)
        )

    def _reading(self) -> np.ndarray:
        return np.array([sum(player.acknowledged for player in self._players), *self._meter.read()])
