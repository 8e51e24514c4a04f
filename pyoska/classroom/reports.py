"""Reports on checked submissions, as CSV and as Gradescope's results.json."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pyoska.classroom.check import Report
from pyoska.classroom.run.link import printable

COLUMNS = "submission path passed faults topics kinds remarks score max_score unchecked id".split()


def as_csv(reports: Sequence[Report]) -> str:
    rows = [
        [
            fields["name"],
            fields["path"],
            "yes" if fields["passed"] else "no",
            len(fields["faults"]),
            ", ".join(dict.fromkeys(found["topic"] for found in fields["faults"])),
            ", ".join(found["kind"] for found in fields["faults"]),
            ", ".join(found["kind"] for found in fields["remarks"]),
            "" if fields["score"] is None else fields["score"],
            fields["max_score"],
            ", ".join(fields["unchecked"]),
            fields["id"],
        ]
        for fields in (report.fields for report in reports)
    ]
    return as_spreadsheet([COLUMNS, *rows])


def as_spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV that Excel reads as UTF-8, and in which no cell is run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([_no_formula(printable(str(cell))) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _no_formula(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_gradescope(reports: Sequence[Report]) -> dict[str, Any]:
    """One test for each topic, with its points if the topic is at stake."""
    tests = []
    for report in reports:
        prefix = f"{printable(report.fields['name'])}: " if len(reports) > 1 else ""
        for topic, meaning, texts in report.topics:
            earned = topic in report.fields["earned"]
            lost = bool(texts) or topic in report.fields["unchecked"]
            worth = report.fields.get("points", {}).get(topic, 1)
            if report.fields["score"] is None:
                earned, lost, texts = False, True, [report.letter]
            elif not texts and not earned:
                texts = [f"Not checked: {report.unchecked}" if lost else "Not part of this stage."]
            tests.append(
                {
                    "name": f"{prefix}{topic.capitalize()}: {meaning}",
                    "score": worth if earned else 0,
                    "max_score": worth if lost or earned else 0,
                    "status": "failed" if lost else "passed",
                    "output": "\n\n".join(texts),
                    "output_format": "text",
                }
            )
    remarks = [text for report in reports for text in report.remarks]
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
