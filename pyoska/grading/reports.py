"""Reports on checked submissions: as text, JSON, CSV and Gradescope's results.json."""

import csv
import io
import itertools
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pyoska import api
from pyoska.drawing.text import side_by_side
from pyoska.grading.check import Report
from pyoska.grading.kinds import TOPICS, Finding
from pyoska.sides import SIDE_NAMES

MOST_DRAWN = 3
COLUMNS = "submission path passed faults topics kinds remarks score max_score unchecked".split()
NOT_SEEN = "a function is missing or fails, so this was not seen to be right."


def printable(text: str) -> str:
    """A submission's words, with nothing in them that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in text)


def verdict(report: Report) -> str:
    count = len(report.faults)
    return f"{count} fault{'s' * (count > 1)}" if count else "no faults"


def mark(report: Report) -> str:
    return f"{report.score} of {report.max_score}"


def as_text(report: Report, width: int = 80) -> str:
    title = f"== {printable(report.path if report.language != 'command' else report.name)}"
    lines = [f"{title}: {verdict(report)} in {report.positions:,} positions, {mark(report)} points"]
    if len(set(report.files.values())) > 1:
        lines += [printable(f"{role}: {file}") for role, file in report.files.items()]
    if report.unchecked:
        lines.append(f"No points for {', '.join(report.unchecked)}: {NOT_SEEN}")
    parts = ["\n".join(lines), *(_finding_text("FAULT", found, width) for found in report.faults)]
    parts += [_finding_text("remark", found, width) for found in report.remarks]
    return "\n\n".join(parts) + "\n"


def _finding_text(label: str, found: Finding, width: int) -> str:
    lines = [printable(found.detail)] if found.detail else []
    if found.topic:
        often = f"on {found.count:,} of {found.asked:,} positions" if found.count else ""
        if where := [*filter(None, [often, found.file and f"in {printable(found.file)}"])]:
            lines.append(f"Seen {', '.join(where)}.")
    if found.topic and found.topic.startswith("rule"):
        lines.append(f"{found.topic.capitalize()}: {TOPICS[found.topic]}")
    if found.expected:
        lines += ["", *_numbered(side_by_side(_drawings(found), width - 2)).splitlines(), ""]
    if found.reproduce and found.topic:
        lines.append(f"Try: {printable(found.reproduce)}")
    indented = [f"  {line}".rstrip() for line in lines]
    return "\n".join([f"{label} {found.kind}: {found.message}", *indented])


def _numbered(drawings: str) -> str:
    """Put square numbers in the place of the one drawing that is made of #."""
    numbers = itertools.count(1)
    return re.sub("# ?", lambda _: f"{next(numbers):<2}", drawings)


def _drawings(found: Finding) -> dict[str, list[str]]:
    assert found.board and found.side
    legal = api.legal_moves(found.board, found.side)
    names = {"/".join(after): move for move, after in legal.items()}
    boards = {"squares": re.sub("[^/]", "#", found.board)}
    boards[f"{SIDE_NAMES[found.side]} to move"] = found.board
    for number, board in enumerate(found.expected[:MOST_DRAWN]):
        boards[f"{'or' if number and found.depth else 'expected'} {names[board]}"] = board
    for board in found.got[:MOST_DRAWN]:
        title = f"came back {names.get(board, '')}".strip()
        boards[f"and again {names.get(board, '')}" if title in boards else title] = board
    return {title: board.split("/") for title, board in boards.items()}


def as_json(reports: Sequence[Report]) -> list[dict[str, Any]]:
    return [asdict(r) | {"passed": not r.faults, "score": r.score} for r in reports]


def as_csv(reports: Sequence[Report]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for report in reports:
        cells = [
            report.name,
            report.path,
            "no" if report.faults else "yes",
            str(len(report.faults)),
            ", ".join(dict.fromkeys(str(found.topic) for found in report.faults)),
            ", ".join(found.kind for found in report.faults),
            ", ".join(found.kind for found in report.remarks),
            str(report.score),
            str(report.max_score),
            ", ".join(report.unchecked),
        ]
        writer.writerow([_no_formula(printable(cell)) for cell in cells])
    return text.getvalue()


def _no_formula(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_gradescope(reports: Sequence[Report]) -> dict[str, Any]:
    """One test for each topic, worth a point if the topic is at stake."""
    tests = []
    for report in reports:
        prefix = f"{printable(report.name)}: " if len(reports) > 1 else ""
        for topic, meaning in TOPICS.items():
            texts = [_finding_text("FAULT", f, 80) for f in report.faults if f.topic == topic]
            lost = bool(texts) or topic in report.unchecked
            if not texts and topic not in report.earned:
                texts = [f"Not checked: {NOT_SEEN}" if lost else "Not part of this stage."]
            tests.append(
                {
                    "name": f"{prefix}{topic.capitalize()}: {meaning}",
                    "score": int(topic in report.earned),
                    "max_score": int(lost or topic in report.earned),
                    "status": "failed" if lost else "passed",
                    "output": "\n\n".join(texts),
                    "output_format": "text",
                }
            )
    remarks = [_finding_text("remark", f, 80) for report in reports for f in report.remarks]
    return {"output": "\n\n".join(remarks), "output_format": "text", "tests": tests}


def feedback_names(names: Sequence[str]) -> list[str]:
    """A plain file name for each submission, all different even where case is ignored."""
    taken: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[^\w.-]+", "_", name).lstrip("._-")[-60:] or "submission"
        options = (f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt" for n in itertools.count(1))
        file = next(option for option in options if option.casefold() not in taken)
        taken[file.casefold()] = file
    return list(taken.values())
