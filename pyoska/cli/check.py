"""`pyoska check`"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import click

from pyoska.cli import batch
from pyoska.cli.options import json_option, show_json
from pyoska.cli.progress import waiting
from pyoska.errors import InputError
from pyoska.grading import reports
from pyoska.grading.check import check as check_program
from pyoska.grading.probes import all_probes
from pyoska.grading.programs import LANGUAGES, Names, command_program, find_programs


@click.command()
@click.argument("paths", nargs=-1, type=Path, metavar="PATH...")
@click.option("--command", help="Run this, which speaks the line protocol. {} is each submission.")
@batch.player_option
@click.option("--movegen-name", metavar="NAME", help="The move generator, if not movegen.")
@batch.timeout_option
@batch.memory_option
@click.option("--csv", type=Path, metavar="FILE", help="Also write a row for each submission.")
@click.option("--gradescope", type=Path, metavar="FILE", help="Also write a results.json.")
@json_option
def check(
    paths: tuple[Path, ...],
    command: str | None,
    player_name: str | None,
    movegen_name: str | None,
    timeout: float,
    memory: float,
    csv: Path | None,
    gradescope: Path | None,
    as_json: bool,
) -> int:
    """Compare programs with the course specification.

    PATH is a Python or Prolog file, or a folder with a file or subfolder for each student.
    The programs run with your rights: this is no security sandbox.
    """
    limits = batch.read_limits(timeout, memory)
    if not paths and command is None:
        raise InputError("give a file or folder to check, or --command")
    for file in filter(None, (csv, gradescope)):
        if file.is_dir() or not file.parent.is_dir() or file.suffix.lower() in LANGUAGES:
            raise InputError(f"a report cannot be written to {str(file)!r}")
    programs, skipped = find_programs(paths, Names(player_name, movegen_name), command)
    batch.mention_skipped(skipped)
    programs = programs or [command_program(command or "")]
    with waiting("Preparing positions"):
        all_probes()
    results = batch.in_parallel(lambda p: check_program(p, limits), programs, limits, "Checking")

    if csv:
        csv.write_text(reports.as_csv(results), encoding="utf-8-sig", newline="")
    if gradescope:
        gradescope.write_text(json.dumps(reports.as_gradescope(results), indent=2) + "\n")
    if as_json:
        show_json([asdict(report) | {"passed": not report.faults} for report in results])
    else:
        width = shutil.get_terminal_size().columns
        click.echo("\n".join(reports.as_text(report, width) for report in results), nl=False)
    if len(results) > 1 and not as_json:
        click.echo()
        batch.show_table(
            ["submission", "result", "kinds"],
            [[r.name, reports.verdict(r), ", ".join(f.kind for f in r.faults)] for r in results],
        )
        click.echo(f"\n{sum(not r.faults for r in results)} of {len(results)} have no faults.")
    return int(any(report.faults for report in results))
