"""Imports a student's Python file as if from its own folder. Runs in the submission's process."""

import __future__

import ast
import contextlib
import importlib.machinery
import os
import signal
import sys
import sysconfig
import types
from collections.abc import Sequence

PATIENCE = 0.5  # seconds for a top-level statement, when loading leniently


class Overdue(BaseException):
    pass


class LenientLoader(importlib.machinery.SourceFileLoader):
    """Runs a file a statement at a time, and goes on past those that fail or take long."""

    def exec_module(self, module: types.ModuleType) -> None:
        flags = 0  # each statement is compiled alone, so `from __future__` must be carried along
        for node in ast.parse(self.get_data(self.path), self.path).body:
            code = compile(ast.Module([node], []), self.path, "exec", flags)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            if isinstance(node, ast.Import | ast.ImportFrom):
                exec(code, vars(module))
                continue
            signal.signal(signal.SIGALRM, _give_up)
            with contextlib.suppress(BaseException):
                try:
                    signal.setitimer(signal.ITIMER_REAL, PATIENCE)
                    exec(code, vars(module))
                finally:
                    signal.setitimer(signal.ITIMER_REAL, 0)


def _give_up(*_: object) -> None:
    raise Overdue


class Loader:
    def __init__(self, shared: bool, lenient: bool) -> None:
        self.shared, self.lenient = shared, lenient
        self.modules: dict[str, types.ModuleType] = {}
        self.folders: list[str] = []
        if lenient:
            sys.meta_path.insert(-1, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        """As an import hook, load the student's other files leniently too."""
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and spec.origin and os.path.dirname(spec.origin) in self.folders:
            spec.loader = LenientLoader(name, spec.origin)
            return spec
        return None

    def load(self, file: str) -> types.ModuleType:
        folder, name = os.path.split(os.path.splitext(file)[0])
        if getattr(sys.modules.get(name), "__file__", None) == file:
            return sys.modules[name]
        if file not in self.modules:
            self._enter(folder)
            taken = name in sys.modules or name in sys.stdlib_module_names
            module = self.modules[file] = types.ModuleType("submission" if taken else name)
            module.__file__, module.__package__ = file, "submission_folder"
            sys.modules[module.__name__] = module
            sys.argv[:] = [file]
            kind = LenientLoader if self.lenient else importlib.machinery.SourceFileLoader
            kind(module.__name__, file).exec_module(module)
        return self.modules[file]

    def _enter(self, folder: str) -> None:
        """Allow plain and relative imports, but let no classmate's copy.py hide Python's."""
        self.folders.append(folder)
        installed = sysconfig.get_path("purelib")
        late = sys.path.index(installed) if installed in sys.path else len(sys.path)
        sys.path.insert(late if self.shared else 0, folder)
        package = sys.modules["submission_folder"] = types.ModuleType("submission_folder")
        package.__path__ = self.folders
