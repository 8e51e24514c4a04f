"""Progress of long work, on standard error and only if that is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from pyoska import bridge

T = TypeVar("T")

_displays: list[Any] = []  # the one that is on the terminal, if any


@contextmanager
def thinking(verb: str) -> Iterator[None]:
    """Show the engine's node count, once it has kept us waiting."""
    with ExitStack() as stack:
        spinner = cache(lambda: stack.enter_context(waiting(verb)))

        def show(nodes: int) -> None:
            if nodes and sys.stderr.isatty():
                spinner().update(f"{verb}: {nodes:,} positions")

        with bridge.watching(show):
            yield


@contextmanager
def tally(total: int, verb: str) -> Iterator[Callable[[], None]]:
    """A function that any thread may call to advance a bar. Bars within bars share a display."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with ExitStack() as stack:
        if not _displays:
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            bars = Progress(*columns, console=Console(stderr=True), transient=True)
            _displays.append(stack.enter_context(bars))
            stack.callback(_displays.clear)
        yield partial(_displays[0].advance, _displays[0].add_task(verb, total=total))


@contextmanager
def counting(items: Iterable[T], total: int, verb: str) -> Iterator[Iterable[T]]:
    """The same items, with a bar that grows as they are taken."""

    def counted(tick: Callable[[], None]) -> Iterator[T]:
        for item in items:
            yield item
            tick()

    with tally(total, verb) as tick:
        yield counted(tick)


def waiting(verb: str) -> Any:
    """A spinner for a `with` block, for work that has no measure."""
    from rich.console import Console

    return Console(stderr=True, quiet=not sys.stderr.isatty()).status(verb)
