"""Running one submission for the checker in library(oska/course), which does all the judging."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyoska.bridge import Term, Text, judge, swipl
from pyoska.classroom.find.programs import Program
from pyoska.classroom.run.link import Link, heard, printable
from pyoska.classroom.run.process import Limits
from pyoska.errors import InputError
from pyoska.notation.arguments import quoted

_OURS = (swipl.source_folder(), Path(__file__).resolve().parent.parent)


@dataclass(frozen=True)
class Report:
    """`fields` are those of the JSON report. The others are its text, whole and in parts."""

    fields: dict[str, Any]
    letter: str
    topics: list[tuple[str, str, list[str]]]  # the name, meaning and faults of each
    remarks: list[str]
    unchecked: str


def read_points(texts: Sequence[str]) -> list[Term]:
    """Texts such as 'rule 2=4', as the pairs that Prolog takes."""
    pairs = []
    for text in texts:
        if not (match := re.fullmatch(r"([^=]*)= *(-?\d*\.?\d+) *", text, re.ASCII)):
            raise InputError(
                f"--points takes a topic and a number, as in 'rule 2=4', not {quoted(text)}"
            )
        pairs.append(Term("-", (" ".join(match[1].lower().split()), float(match[2]))))
    judge("points", pairs)
    return pairs


def check(
    program: Program,
    limits: Limits,
    require: str | None = None,
    points: list[Term] | None = None,
) -> Report:
    """`require` is 'player', 'movegen' or 'both', and `points` come from `read_points`."""
    about = {
        "name": Text(printable(program.name)),
        "path": "",
        "language": program.language,
        "file": printable(program.file),
        "command": printable(shlex.join(_shown(program, word) for word in program.command)),
        "wanted": [Term("-", pair) for pair in program.wanted.items()],
        "ours": any(program.path.resolve().is_relative_to(folder) for folder in _OURS),
    }
    options = {"require": require, "timeout": limits.seconds, "points": points}
    try:
        with Link(program, limits) as link:
            fields, *texts = judge("check", program.key, about, options, programs={0: link.reply})
    except Exception as error:  # which must not cost the other students their marks
        limits.check_stop()
        failure = heard([f"?not-marked {printable(repr(error))}"])
        fields, *texts = judge(
            "check", program.key, about, options, programs={0: lambda *_: failure}
        )
    fields |= {"name": program.name, "path": str(program.path), "language": program.language}
    tables = {name: dict(fields[name]) for name in ("files", "points") if name in fields}
    return Report(fields | tables | {"id": program.id}, *texts)


def _shown(program: Program, word: str) -> str:
    """A word of a command, as a student may see it: without the grader's folders."""
    if program.path == Path():
        return word
    word = word.replace(str(program.root), ".")
    return os.path.basename(word) if os.path.isabs(word) else word
