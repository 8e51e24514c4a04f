"""The `pyoska` command."""

import importlib
import os
import signal
import sys
from typing import Any, NoReturn

import click

from pyoska import __version__
from pyoska.errors import OskaError, missing_package

# The first are all in position.py. Each of the others has a module of its own name.
POSITION_COMMANDS = ["move", "analyse", "explain", "solve", "moves", "perft"]
COMMANDS = [*POSITION_COMMANDS, "crosscheck", "tree", "check", "rate", "match", "play", "serve"]


class Commands(click.Group):
    """Imports a command's module only when that command runs, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = "position" if cmd_name in POSITION_COMMANDS else cmd_name
        return getattr(importlib.import_module(f"pyoska.cli.{module}"), cmd_name)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="pyoska", message="%(prog)s %(version)s")
@click.pass_context
def pyoska(ctx: click.Context) -> None:
    """Oska, played by a Prolog engine. Try `pyoska move`."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        ctx.color = False
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> NoReturn:
    """Run a command, and turn whatever stops it into one line and an exit status."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if sys.stdout is None:
        _fail("standard output is closed, so there is nowhere to print the result", 2)
    sys.stdin, sys.stderr = sys.stdin or open(os.devnull), sys.stderr or open(os.devnull, "w")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = pyoska.main(prog_name="pyoska", standalone_mode=False)
        sys.stdout.flush()
    except (click.Abort, KeyboardInterrupt):
        _fail("stopped", 130)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except OskaError as error:
        _fail(str(error), 2 if isinstance(error, ValueError) else 3)
    except ModuleNotFoundError as error:
        _fail(missing_package(str(error.name).partition(".")[0]), 3)
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    sys.exit(status or 0)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"pyoska: {' '.join(message.split())}", err=True)
    sys.exit(status)
