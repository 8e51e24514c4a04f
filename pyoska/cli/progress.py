"""Progress of long work, on standard error and only if that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from pyoska import bridge

T = TypeVar("T")


@contextmanager
def thinking(verb: str) -> Iterator[None]:
    """Show the engine's node count, once it has kept us waiting."""
    with ExitStack() as stack:
        status = None

        def update(nodes: int) -> None:
            nonlocal status
            if nodes == 0:
                return
            if status is None:
                from rich.console import Console

                status = stack.enter_context(Console(stderr=True).status(verb))
            status.update(f"{verb}: {nodes:,} positions")

        if sys.stderr.isatty():
            stack.enter_context(bridge.watching(update))
        yield


@contextmanager
def counting(items: Iterable[T], total: int, verb: str) -> Iterator[Iterable[T]]:
    """The same items, with a bar that grows as they are taken."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        yield bar.track(items, total=total, description=verb)


@contextmanager
def waiting(verb: str) -> Iterator[None]:
    """A spinner, for work that has no measure."""
    from rich.console import Console

    with Console(stderr=True, quiet=not sys.stderr.isatty()).status(verb):
        yield
