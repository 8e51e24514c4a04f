"""`pyoska serve`"""

import logging
import threading
import webbrowser

import click

from pyoska import api
from pyoska.errors import InputError, OskaError


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="Port on 127.0.0.1.  [default: 8322, or a free one if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int | None, no_browser: bool) -> None:
    """Play and analyse on a board in the browser."""
    try:
        from pyoska.web.server import listen
    except ModuleNotFoundError as error:
        advice = "in the project's folder, run: pip install '.[web]'"
        raise OskaError(f"the web board needs {error.name}; {advice}") from None

    api.start()  # a missing SWI-Prolog is better told here than on the page
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = listen(8322 if port is None else port)
    except OSError as error:
        if port is not None:
            raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
        server = listen(0)
    address = f"http://127.0.0.1:{server.effective_port}/"
    click.echo(f"Oska is at {address} (Ctrl-C stops it)")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
