"""What the scripts in this folder share."""

from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prolog(name: str, *arguments: object) -> list[str]:
    """The command that runs one of this folder's Prolog scripts."""
    start = ["swipl", "-f", "none", "-g", f"oska_{name}:main", "-t", "halt"]
    return [*start, str(ROOT / "bench" / f"{name}.pl"), "--", *map(str, arguments)]


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
