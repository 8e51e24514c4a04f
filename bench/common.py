"""What the scripts in this folder share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def prolog(name: str, *arguments: object) -> list[str]:
    """The command that runs one of this folder's Prolog scripts."""
    script = str(ROOT / "bench" / f"{name}.pl")
    return ["swipl", "-g", f"oska_{name}:main", "-t", "halt", script, "--", *map(str, arguments)]


def choices(size: int) -> list[dict[str, Any]]:
    """The positions that measure strength, with the boards that keep the perfect-play result."""
    lines = (ROOT / "tests" / "data" / f"choices-{size}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
