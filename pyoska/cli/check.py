"""`pyoska check`"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table

from pyoska.classroom import reports
from pyoska.classroom.check import Report, read_points
from pyoska.classroom.check import check as check_program
from pyoska.classroom.find.programs import Program, command_program, find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.run.link import printable
from pyoska.cli import batch
from pyoska.cli.files import check_writable, write_whole
from pyoska.cli.options import json_option, show_json
from pyoska.cli.progress import waiting
from pyoska.errors import InputError


@click.command()
@click.argument("paths", nargs=-1, type=Path, metavar="PATH...")
@click.option("--command", help="Run this, which speaks the line protocol. {} is each submission.")
@batch.single_option
@batch.layout_option
@click.option(
    "--require",
    type=click.Choice(["player", "movegen", "both"]),
    help="Make a missing function a fault. With movegen, only that is marked.",
)
@click.option(
    "--points", multiple=True, metavar="'TOPIC=N'", help="What a topic is worth, if not 1."
)
@batch.player_option
@click.option("--movegen-name", metavar="NAME", help="The move generator, if not movegen.")
@batch.timeout_option
@batch.memory_option
@click.option("--csv", type=Path, metavar="FILE", help="Also write a row for each submission.")
@click.option("--gradescope", type=Path, metavar="FILE", help="Also write a results.json.")
@click.option("--feedback", type=Path, metavar="DIR", help="Also write a file for each student.")
@json_option
def check(
    paths: tuple[Path, ...],
    command: str | None,
    single: bool,
    layout: str | None,
    require: str | None,
    points: tuple[str, ...],
    player_name: str | None,
    movegen_name: str | None,
    timeout: float,
    memory: float,
    csv: Path | None,
    gradescope: Path | None,
    feedback: Path | None,
    as_json: bool,
) -> int:
    """Compare programs with the course specification.

    PATH is one student's program, or a class: a download from Canvas, Moodle, Blackboard,
    Brightspace or Gradescope, or a folder with an entry for each student. It may be zipped.
    A program can read your files and use the network. Only on Linux can it not change them.
    """
    limits, layout = batch.read_limits(timeout, memory), batch.read_layout(layout, single)
    if not paths and command is None:
        raise InputError("give a file or folder to check, or --command")
    if layout == "single" and gradescope and len(paths) > 1:
        raise InputError("--single with --gradescope takes one path: the student's folder")
    if csv and gradescope and csv.resolve() == gradescope.resolve():
        raise InputError("--csv and --gradescope name the same file")
    worths = read_points(points)
    batch.check_report_file(csv)
    batch.check_report_file(gradescope)
    with waiting("Finding submissions"):
        names = Names(player_name, movegen_name)
        programs, readings = find_programs(paths, names, command, layout)
        programs = programs or [command_program(command or "", names)]
        letters = _feedback_files(feedback, programs, paths) if feedback else []
    batch.mention_readings(readings, layout)

    finished: dict[int, Report] = {}
    letters_written = False

    def work(number: int) -> None:
        finished[number] = check_program(programs[number], limits, require, points=worths)

    try:
        batch.in_parallel(work, range(len(programs)), limits, "Checking")
        results = [finished[number] for number in range(len(programs))]
        texts = {file: r.letter for file, r in zip(letters, results, strict=False)}
        texts |= {csv: reports.as_csv(results)} if csv else {}
        if gradescope:
            texts[gradescope] = json.dumps(reports.as_gradescope(results), indent=2) + "\n"
        _write_all(texts)
        letters_written = bool(letters)
    finally:  # whatever stopped the work, what was finished is not lost
        _show([finished[n] for n in sorted(finished)], programs, as_json, letters_written)
    return int(any(report.fields["faults"] for report in results))


def _feedback_files(folder: Path, programs: Sequence[Program], paths: Sequence[Path]) -> list[Path]:
    if any(folder.resolve().parent == path.resolve() for path in paths) and len(programs) > 1:
        raise InputError(f"{str(folder)!r} would pass for a student's folder; put it elsewhere")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{str(folder)!r} cannot be written: {error.strerror}") from None
    names = [f"{p.name.removesuffix('_' + p.id)}_{p.id}" if p.id else p.name for p in programs]
    files = [folder / name for name in reports.feedback_names(names)]
    for file in files:
        check_writable(file)
    return files


def _write_all(texts: dict[Path, str]) -> None:
    """One file that cannot be written does not keep the others from being tried."""
    errors = []
    for file, text in texts.items():
        try:
            write_whole(file, text.encode(errors="replace"))
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _show(
    results: Sequence[Report], programs: Sequence[Program], as_json: bool, letters_written: bool
) -> None:
    total, rows = len(programs), [report.fields for report in results]
    if not results:
        return
    if as_json:
        show_json(rows)
    elif total == 1 or not letters_written:
        click.echo("\n".join(report.letter for report in results), nl=total > 1)
    if total > 1 and not as_json:
        _show_table(["submission", "result", "points", "kinds"], list(map(_summary, rows)))
        click.echo(f"\n{sum(row['passed'] for row in rows)} of {len(rows)} have no faults.")
        if names := printable(", ".join(row["name"] for row in rows if _borrows(row))):
            click.echo(f"These load our own library, so read them before you give a mark: {names}")
    if total > 1:
        batch.mention_choices(programs, err=as_json)
    if len(results) < total:
        click.echo(f"Only {len(results)} of {total} were checked; no file was written.", err=True)


def _summary(fields: dict[str, Any]) -> list[str]:
    kinds = [fault["kind"] for fault in fields["faults"]]
    verdict = f"{len(kinds) or 'no'} fault{'s' * (len(kinds) != 1)}"
    points = f"{fields['score']} of {fields['max_score']}"
    if fields["score"] is None:
        verdict, points = "not marked", ""
    return [fields["name"], verdict, points, ", ".join(kinds + _borrows(fields))]


def _borrows(fields: dict[str, Any]) -> list[str]:
    return [found["kind"] for found in fields["remarks"] if found["kind"] == "uses-our-library"][:1]


def _show_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table whole, however wide, since a cut cell would lose a result."""
    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False, width=10_000).print(table)
