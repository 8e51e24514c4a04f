"""The Python host, as program.js calls it in Pyodide, where there is no pyswip."""

import os
import sys
import types
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pyoska.classroom.find import sources
from pyoska.classroom.find.choice import choose
from pyoska.classroom.hosts.python_host import Host

ROOT = Path("/submission")
SHALLOW = 120  # So many calls fit on a browser's stack, and a search to depth 6 needs far fewer.


class BrowserHost(Host):
    def __init__(self, prolog_search: Callable[..., tuple[str, str]], is_shallow: bool) -> None:
        if is_shallow:
            sys.setrecursionlimit(SHALLOW)
            vars(sys)["setrecursionlimit"] = lambda _limit: None
        os.chdir(ROOT)
        self.names: dict[str, object] = {}
        super().__init__()
        files = list(sources.under(ROOT))
        self.choice = choose(files, ROOT, sources.Names(), shared=len(files) == 1)
        self.file, self.prolog_search = self.choice.main.name, prolog_search
        # The host tells by this module whether the student's program has loaded our library.
        del sys.path[:2], sys.modules["pyoska"]

    def start(self, use: str, skip: Iterable[str]) -> None:
        if self.choice.rivals:
            self.send(f"!several-files not checked: {', '.join(self.choice.rivals)}")
        self.guarded(self.load, use, [*self.choice.arguments, *skip])

    def offer(self, request: str, module: types.ModuleType, *names: str) -> bool:
        self.names = vars(module) | self.names
        return super().offer(request, module, *names)

    def try_line(self, line: str) -> None:
        """Send what a letter's line prints, and then its value."""

        def run() -> None:
            try:
                value = eval(line, self.names)
            finally:
                for printed in self.printed.take().splitlines():
                    self.send(f"!output {printed}")
            self.send(repr(value))

        self.guarded(run)

    def search(self, evaluate: Any, board: list[str], side: str, depth: int) -> list[str]:
        errors: list[BaseException] = []

        def score(text: str, mover: str) -> object:
            """An exception cannot pass through Prolog, but what is no number ends the search."""
            try:
                value = evaluate(text.split("/"), mover)
            except BaseException as error:
                errors.append(error)
                return None
            return value if type(value) in (int, float) else repr(value)

        ending, words = self.prolog_search(score, "/".join(board), side, depth)
        if ending == "failed":
            raise errors[0] if errors else ValueError(words)
        return words.split("/")
