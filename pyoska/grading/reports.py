"""Reports on checked submissions: as text, CSV and Gradescope's results.json."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from pyoska import api
from pyoska.drawing.text import side_by_side
from pyoska.grading.check import Report
from pyoska.grading.kinds import TOPICS, Finding
from pyoska.notation.arguments import SIDE_NAMES

MOST_DRAWN = 3


def printable(text: str) -> str:
    """A submission's words, with nothing in them that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in text)


def verdict(report: Report) -> str:
    count = len(report.faults)
    return f"{count} fault{'s' * (count > 1)}" if count else "no faults"


def as_text(report: Report, width: int = 80) -> str:
    title = f"== {printable(report.path if report.language != 'command' else report.name)}"
    parts = [f"{title}: {verdict(report)} in {report.positions:,} positions"]
    parts += [_finding_text("FAULT", found, width) for found in report.faults]
    parts += [_finding_text("remark", found, width) for found in report.remarks]
    return "\n\n".join(parts) + "\n"


def _finding_text(label: str, found: Finding, width: int) -> str:
    lines = [printable(found.detail)] if found.detail else []
    if found.topic and found.topic.startswith("rule"):
        lines.append(f"{found.topic.capitalize()}: {TOPICS[found.topic]}")
    if found.expected:
        lines += ["", *side_by_side(_drawings(found), width - 2).splitlines(), ""]
    if found.reproduce and found.topic:
        lines.append(f"Try: {printable(found.reproduce)}")
    indented = [f"  {line}".rstrip() for line in lines]
    return "\n".join([f"{label} {found.kind}: {found.message}", *indented])


def _drawings(found: Finding) -> dict[str, list[str]]:
    assert found.board and found.side
    legal = api.legal_moves(found.board, found.side)
    names = {"/".join(after): move for move, after in legal.items()}
    boards = {f"{SIDE_NAMES[found.side]} to move": found.board}
    for number, board in enumerate(found.expected[:MOST_DRAWN]):
        boards[f"{'or' if number and found.depth else 'expected'} {names[board]}"] = board
    for board in found.got[:MOST_DRAWN]:
        title = f"came back {names.get(board, '')}".strip()
        boards[f"and again {names[board]}" if title in boards else title] = board
    return {title: board.split("/") for title, board in boards.items()}


def as_csv(reports: Sequence[Report]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["submission", "path", "passed", "faults", "topics", "kinds", "remarks"])
    for report in reports:
        cells = [
            report.name,
            report.path,
            "no" if report.faults else "yes",
            str(len(report.faults)),
            ", ".join(dict.fromkeys(str(found.topic) for found in report.faults)),
            ", ".join(found.kind for found in report.faults),
            ", ".join(found.kind for found in report.remarks),
        ]
        writer.writerow([_no_formula(printable(cell)) for cell in cells])
    return text.getvalue()


def _no_formula(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_gradescope(reports: Sequence[Report]) -> dict[str, Any]:
    """One test of one point for each topic. A topic that could not be reached earns nothing."""
    tests = []
    for report in reports:
        prefix = f"{printable(report.name)}: " if len(reports) > 1 else ""
        for topic, meaning in TOPICS.items():
            texts = [_finding_text("FAULT", f, 80) for f in report.faults if f.topic == topic]
            if not texts and topic in report.unchecked:
                texts = ["Not checked: the function that this needs is missing, or keeps failing."]
            tests.append(
                {
                    "name": f"{prefix}{topic.capitalize()}: {meaning}",
                    "score": 0 if texts else 1,
                    "max_score": 1,
                    "status": "failed" if texts else "passed",
                    "output": "\n\n".join(texts),
                    "output_format": "text",
                }
            )
    remarks = [_finding_text("remark", f, 80) for report in reports for f in report.remarks]
    return {"output": "\n\n".join(remarks), "output_format": "text", "tests": tests}
