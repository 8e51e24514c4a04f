"""The `pyoska` command."""

import importlib
import os
import signal
import sys
from typing import NoReturn

import click

from pyoska import __version__
from pyoska.errors import OskaError

# A command's module is imported only when it runs, to keep start-up short.
COMMANDS = {
    "move": "ask",
    "analyse": "ask",
    "explain": "ask",
    "solve": "ask",
    "moves": "ask",
    "perft": "ask",
    "crosscheck": "crosscheck",
    "tree": "tree",
    "check": "check",
    "rate": "rate",
    "match": "match",
    "play": "play",
    "serve": "serve",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"pyoska.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="pyoska", message="%(prog)s %(version)s")
@click.pass_context
def pyoska(ctx: click.Context) -> None:
    """Oska, played by a Prolog engine. Try `pyoska move`."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> NoReturn:
    """Run a command, and turn whatever stops it into one line and an exit status."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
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
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    sys.exit(status or 0)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"pyoska: {' '.join(message.split())}", err=True)
    sys.exit(status)
