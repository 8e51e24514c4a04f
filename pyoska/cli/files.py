"""Files that commands read and write."""

import os
import tempfile
from pathlib import Path

import click

from pyoska.errors import InputError
from pyoska.notation.arguments import MAX_TEXT


def read_text(name: str) -> str:
    """A file's text, or standard input's for '-'. It stops just past the longest text allowed."""
    try:
        with click.open_file(name, encoding="utf-8-sig") as file:
            return str(file.read(MAX_TEXT + 1))
    except UnicodeDecodeError:
        raise InputError("the text is not in UTF-8; save it again with that encoding") from None


def check_writable(path: Path) -> None:
    """Refuse, before any work is done, a file that `write_whole` could not write."""
    try:
        if path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "it is read-only")
        if not _is_special(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"{str(path)!r} cannot be written: {error.strerror}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a full disk or Ctrl-C leaves the old one."""
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}.pyoska-draft")
    try:
        if _is_special(path):
            path.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _is_special(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, which cannot be replaced."""
    return path.exists() and not path.is_file()
