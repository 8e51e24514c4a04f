"""The time and memory that a program uses itself, whatever else the machine is doing."""

import contextlib
import time
from typing import NamedTuple

import psutil

LONGEST_WAIT = 0.1  # between two readings. A gap of over twice that was a pause of the machine.
SLEEP_FACTOR = 3  # a program may sleep for this many time limits
WALL_FACTOR = 20  # and is given up after this many on the clock
# Only Linux tells whether a process sleeps. Elsewhere, one that has used no CPU time is said to.
_AWAKE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.LINUX else ()


class Usage(NamedTuple):
    """Seconds of computing, of sleeping, and of being waited for."""

    cpu: float = 0
    asleep: float = 0
    wall: float = 0

    def since(self, earlier: "Usage") -> "Usage":
        return Usage(*(now - then for now, then in zip(self, earlier, strict=True)))

    @property
    def cost(self) -> float:
        """About what it would have taken on an idle machine."""
        return max(self.cpu + self.asleep, self.wall / WALL_FACTOR)

    def exceeds(self, seconds: float) -> bool:
        return max(self.cpu, self.asleep / SLEEP_FACTOR, self.wall / WALL_FACTOR) > seconds

    def after(self, cpu: float, waited: float, awake: bool) -> "Usage":
        """With one more reading. Waiting for a turn on a busy processor is not sleep."""
        waited = min(waited, 2 * LONGEST_WAIT)
        slept = 0 if awake or cpu > self.cpu else waited
        return Usage(max(cpu, self.cpu), self.asleep + slept, self.wall + waited)


class Meter:
    """Reads a process together with all that it has started."""

    def __init__(self, pid: int) -> None:
        self.family = [psutil.Process(pid)]
        self.cpu: dict[psutil.Process, float] = {}  # of each, even after it has ended
        self.counted = time.monotonic()
        self.usage, self.megabytes = Usage(), 0.0

    def read(self, waited: float = 0) -> Usage:
        """`waited` is how long the program has kept us waiting since the last reading."""
        if time.monotonic() > self.counted + LONGEST_WAIT:
            self._count()
        awake = False
        for process in self.family:
            with contextlib.suppress(psutil.Error):
                self.cpu[process] = sum(process.cpu_times()[:2])
                awake = awake or (waited > 0 and process.status() in _AWAKE)
        self.usage = self.usage.after(sum(self.cpu.values()), waited, awake)
        return self.usage

    def _count(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.family[1:] = self.family[0].children(recursive=True)
            self.megabytes = sum(process.memory_info().rss for process in self.family) / 1e6
        self.counted = time.monotonic()
