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
        self.cpu: dict[object, float] = {}  # of each process or thread, even after it has ended
        self.usage, self.megabytes = Usage(), 0.0
        self.taken = self.counted = time.monotonic()

    def read(self, waited: float = 0) -> Usage:
        """`waited` is how long the program has kept us waiting since the last reading."""
        if not waited and time.monotonic() < self.taken + LONGEST_WAIT / 2:
            return self.usage  # a reading takes far longer than a quick answer
        if time.monotonic() > self.counted + LONGEST_WAIT:
            with contextlib.suppress(psutil.Error, OSError):
                self.family[1:] = self.family[0].children(recursive=True)
            self.counted = time.monotonic()
        awake, self.megabytes = False, 0
        for process in self.family:
            with contextlib.suppress(psutil.Error, OSError):
                self.megabytes += process.memory_info().rss / 1e6
                awake = awake or process.status() in _AWAKE
                if psutil.WINDOWS:  # Wine, where this is tested, has only the times of threads
                    self.cpu |= {(process, t.id): sum(t[1:]) for t in process.threads()}
                else:
                    self.cpu[process] = sum(process.cpu_times()[:2])
        self.usage = self.usage.after(sum(self.cpu.values()), waited, awake)
        self.taken = time.monotonic()
        return self.usage
