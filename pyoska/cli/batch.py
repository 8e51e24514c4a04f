"""What `check`, `rate` and `match` share: their options, and running many submissions at once."""

import os
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

import click

from pyoska import bridge
from pyoska.classroom.find import archives, sources
from pyoska.classroom.find.archives import is_zip, origin
from pyoska.classroom.find.choice import CHOICE
from pyoska.classroom.find.layouts import LAYOUTS, Reading
from pyoska.classroom.find.programs import Program
from pyoska.classroom.run import workspace
from pyoska.classroom.run.link import printable
from pyoska.classroom.run.process import Limits
from pyoska.cli.files import check_writable
from pyoska.cli.progress import counting
from pyoska.errors import InputError
from pyoska.notation.arguments import read_amount

T = TypeVar("T")
R = TypeVar("R")

timeout_option = click.option(
    "--timeout", default=5.0, metavar="SECONDS", help="CPU time limit of one answer."
)
memory_option = click.option(
    "--memory", default=1000.0, metavar="MB", help="Memory limit of a submission."
)
player_option = click.option(
    "--player-name", metavar="NAME", help="The player, if not oskaplayer or oska."
)
single_option = click.option("--single", is_flag=True, help="Each path is one student's.")
layout_option = click.option(
    "--layout", type=click.Choice(list(LAYOUTS)), help="How a class is laid out, if in doubt."
)


def read_layout(layout: str | None, single: bool) -> str | None:
    if single and layout not in (None, "single"):
        raise InputError(f"--single and --layout {layout} contradict each other")
    return "single" if single else layout


def read_limits(timeout: float, memory: float) -> Limits:
    return Limits(read_amount("timeout", timeout, "seconds"), read_amount("memory", memory, "MB"))


def check_report_file(file: Path | None) -> None:
    """Refuse a file that cannot be written, or that looks like a submission."""
    if file and (sources.language(file) or file.suffix.lower() == ".zip"):
        raise InputError(f"a report cannot be written to {str(file)!r}")
    if file:
        check_writable(file)


def in_parallel(work: Callable[[T], R], items: Sequence[T], limits: Limits, verb: str) -> list[R]:
    """The results in order. On Ctrl-C or an error, all work stops before this returns."""

    def stoppable(item: T) -> R:
        limits.check_stop()
        with bridge.watching(limits.check_stop):
            return work(item)

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(min(cores or 1, 8)) as pool:
        try:
            futures = [pool.submit(stoppable, item) for item in items]
            with counting(futures, len(futures), verb) as counted:
                for future in counted:
                    while not future.done():  # on Windows, Ctrl-C cannot end a wait
                        wait([future], 0.1)
                    future.result()
        except BaseException:
            limits.stop.set()
            raise
    return [future.result() for future in futures]


def mention_readings(readings: Sequence[Reading], layout: str | None) -> None:
    """Say how each folder or zip file was read, before any work is done."""
    if sum(len(reading.submissions) for reading in readings) > 1 and not workspace.can_confine():
        click.echo(workspace.UNCONFINED, err=True)
    for reading in readings:
        if layout != "single" and (reading.path.is_dir() or is_zip(reading.path)):
            count = len(reading.submissions)
            how = f"{LAYOUTS[reading.layout]}: {count:,} student{'s' * (count > 1)}"
            click.echo(printable(f"Read {origin(reading.path)} as {how}."), err=True)
        if names := printable(", ".join(str(origin(entry)) for entry in reading.skipped)):
            click.echo(f"Skipped, as no submission: {names}", err=True)
    for sentence in archives.renamed:
        click.echo(printable(sentence), err=True)


def mention_choices(programs: Sequence[Program], err: bool = False) -> None:
    """Say which player was used for each student who has several, and by what rule."""
    if several := [program for program in programs if program.rivals]:
        click.echo(f"\n{textwrap.fill(CHOICE, 80)}", err=err)
    for program in several:
        choice = f"used {program.path}; passed over {', '.join(program.rivals)}"
        click.echo(printable(f"  {program.name}: {choice}"), err=err)
