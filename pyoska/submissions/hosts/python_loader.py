"""Imports a student's Python file as if from its own folder. Runs in the submission's process."""

import __future__

import ast
import importlib.machinery
import importlib.util
import json
import os
import sys
import sysconfig
import types
from collections.abc import Callable, Sequence


class Loader:
    """Runs each of the student's files a statement at a time, and goes on past those that fail.

    It sends `!at PLACE: TEXT` before a statement, so that the checker knows which one hung or ended
    the process. The next start is given such places, to skip.
    """

    def __init__(
        self,
        shared: bool,
        skip: Sequence[str],
        send: Callable[[str], None],
        describe: Callable[[BaseException], str],
    ) -> None:
        self.shared, self.skip, self.send, self.describe = shared, skip, send, describe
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
        source = self._source(file)
        future = compile(source, file, "exec").co_flags & __future__.annotations.compiler_flag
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
                except BaseException as error:
                    self.send(f"!runs-on-load {self.statement} was skipped: {self.describe(error)}")
                self.statement = outer
                self.send(f"!at {outer}")

    def _source(self, file: str) -> bytes | str:
        with open(file, "rb") as stream:
            data = stream.read()
        if (encoding := json.detect_encoding(data)).startswith("utf-8"):
            return data
        name = os.path.basename(file)
        self.send(f"!load-error {name} is saved as UTF-16, which Python cannot run: use UTF-8")
        return data.decode(encoding)
