"""Imports a student's Python file as if from its own folder. Runs in the submission's process."""

import __future__

import ast
import importlib.machinery
import importlib.util
import os
import sys
import sysconfig
import traceback
import types
from collections.abc import Callable, Sequence
from pathlib import Path

PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


class WantsInput(BaseException):
    """Not an Exception, so that a loop that retries on errors does not swallow it."""


def place_of(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((PACKAGE + os.sep, "<"))]
    return f"{os.path.basename(own[-1].filename)}, line {own[-1].lineno}" if own else ""


def describe(error: BaseException) -> str:
    place = place_of(error)
    if isinstance(error, WantsInput):
        return f"it reads the keyboard ({place})"
    where = f" ({place})" if place and not isinstance(error, SyntaxError) else ""
    return f"{type(error).__name__}: {str(error)[:200]}{where}"


class Loader:
    """Runs each of the student's files a statement at a time, and goes on past those that fail.

    It sends `!at PLACE: TEXT` before a statement, so that the checker knows which one hung or ended
    the process. The next start is given such places, to skip.
    """

    def __init__(self, shared: bool, skip: Sequence[str], send: Callable[[str], None]) -> None:
        self.shared, self.skip, self.send = shared, skip, send
        self.modules: dict[str, types.ModuleType] = {}
        self.folders: list[str] = []
        self.statement = ""
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)
        # A spawned worker imports the main module again, which must not be the host.
        self.host, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")

    def load(self, file: str) -> types.ModuleType:
        folder, name = os.path.split(os.path.splitext(file)[0])
        if getattr(sys.modules.get(name), "__file__", None) == file:
            return sys.modules[name]
        if file not in self.modules:
            self._enter(folder)
            found = "." not in name and name not in sys.modules and importlib.util.find_spec(name)
            importable = found and found.origin == file
            module = types.ModuleType(name if importable else "__mp_main__")
            module.__file__, module.__package__ = file, "submission_folder"
            sys.modules[module.__name__] = module
            if not importable:  # then a worker finds it as the main module
                sys.modules["__main__"] = module
            sys.argv[:] = [file]
            self.run(file, module)
            self.modules[file] = module
        return self.modules[file]

    def _enter(self, folder: str) -> None:
        """Allow plain and relative imports, but let no classmate's copy.py hide Python's."""
        self.folders.append(folder)
        installed = sysconfig.get_path("purelib")
        late = sys.path.index(installed) if installed in sys.path else len(sys.path)
        sys.path.insert(late if self.shared else 0, folder)
        package = sys.modules["submission_folder"] = types.ModuleType("submission_folder")
        package.__path__ = self.folders

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        """As an import hook, load the student's other files in the same way."""
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        folder, file = os.path.split(spec.origin or "") if spec else ("", "")
        if spec and spec.origin and folder in self.folders and file.endswith(".py"):
            run = self.run

            class Stepwise(importlib.machinery.SourceFileLoader):
                def exec_module(self, module: types.ModuleType) -> None:
                    run(self.path, module)

            spec.loader = Stepwise(name, spec.origin)
        return spec

    def run(self, file: str, module: types.ModuleType) -> None:
        source = Path(file).read_bytes()
        try:
            future = compile(source, file, "exec").co_flags & __future__.annotations.compiler_flag
        except (SyntaxError, ValueError) as error:
            if getattr(error, "lineno", None):
                raise
            # Python names no line if it cannot read the file as text, as when that is UTF-16.
            raise SyntaxError(f"{error}; save {os.path.basename(file)} as UTF-8") from None
        for node in ast.parse(source, file).body:
            place = f"{os.path.basename(file)}, line {node.lineno}"
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in node.names[:]:
                    node.names = [name]  # one at a time, so that one failure hides no other
                    try:
                        exec(compile(ast.Module([node], []), file, "exec"), vars(module))
                    except ModuleNotFoundError as error:  # it may well never be used
                        self.send(f"!missing-import {place}: {error}")
            elif place not in self.skip:
                text = ast.unparse(node).partition("\n")[0][:60]
                outer, self.statement = self.statement, f"{place}: `{text}`"
                self.send(f"!at {self.statement}")
                try:
                    exec(compile(ast.Module([node], []), file, "exec", future), vars(module))
                except KeyboardInterrupt:
                    raise
                except BaseException as error:
                    self.send(f"!runs-on-load {self.statement} was skipped: {describe(error)}")
                self.statement = outer
                self.send(f"!at {outer}")
