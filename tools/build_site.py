"""Write the page that needs no installation into site/, or into the folder that is named."""

import argparse
import base64
import hashlib
import html
import io
import json
import re
import shutil
import sys
import tarfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "pyoska" / "web"
# The makers' npm packages: the version, its SHA-512, and the files that the page needs.
PACKAGES = {
    "swipl-wasm": (
        "8.0.5",
        "IkffjSlJx9SHqpaluuRxku7R11/tqpZQg/iPjyoIC7heZ8Y1lzIhQR8ddDGSyVN15WD3mYw3CxrWoco5zizr0Q==",
        ["LICENSE.txt", *(f"dist/swipl/swipl-web.{kind}" for kind in ("js", "wasm", "data"))],
    ),
    "pyodide": (
        "314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
        "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip".split(),
    ),
}
# Pyodide's package names its licence, and has no copy of it.
PYODIDE_LICENCE = """Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It holds Python, which is under the PSF License: https://docs.python.org/3/license.html
"""
# These go in one JSON file, since some hosts would try to run a file named .pl or .py.
SOURCES = [
    "prolog/**/*.pl",
    "prolog/**/*.txt",
    "pyoska/classroom/find/choice.py",
    "pyoska/classroom/find/sources.py",
    "pyoska/classroom/hosts/python_*.py",
    "pyoska/web/site/*.p[ly]",
]


def package(name: str, version: str, digest: str) -> bytes:
    """It is fetched once, and kept under build/."""
    kept = ROOT / "build" / f"{name}-{version}.tgz"
    if kept.exists() and has_digest(data := kept.read_bytes(), digest):
        return data
    print(f"Fetching {name} {version}", flush=True)
    address = f"https://registry.npmjs.org/{name}/-/{kept.name}"
    with urllib.request.urlopen(address, timeout=60) as reply:
        data = bytes(reply.read())
    if not has_digest(data, digest):
        raise OSError(f"{address} is not the file that was expected")
    kept.parent.mkdir(exist_ok=True)
    kept.write_bytes(data)
    return data


def has_digest(data: bytes, digest: str) -> bool:
    return hashlib.sha512(data).digest() == base64.b64decode(digest)


def front_page(require: str | None, points: list[object]) -> str:
    """index.html, with the rules as rules.pl words them, and with the lecturer's options."""
    page = (WEB / "site" / "index.html").read_text("utf-8")
    before, usual, after = re.split(r'(?<=<ol id="rules">)(.*?)(?=</ol>)', page, flags=re.DOTALL)
    source = (ROOT / "prolog/oska/logic/rules.pl").read_text("utf-8", "replace")
    rules: dict[int, list[str]] = {}
    for number, words in re.findall(r"^ *% *rule (\d+):(.*(?:\n *%.*)*)", source, re.I | re.M):
        rules.setdefault(int(number), []).append(" ".join(re.sub(r"\n *%", " ", words).split()))
    items = ""
    for number, sentences in sorted(rules.items()):
        item = f'<li value="{number}">{html.escape(" ".join(sentences))}'
        items += f"{item}{'' if f'{item}</li>' in usual else ' <mark>Changed</mark>'}</li>\n"
    if "<mark>" in items:
        before = before.replace('id="changed" hidden', 'id="changed"')
    options = json.dumps({"require": require, "points": points})
    return before + items + after.replace(">{}</script>", f">{options}</script>")


def read_points(texts: list[str]) -> list[object]:
    """The checker itself says which topics there are, so this alone needs it to be installed."""
    if not (pairs := [pair for text in texts for pair in text.split(",") if pair.strip()]):
        return []
    from pyoska.classroom import check

    return [term.arguments for term in check.read_points(pairs)]


def build(site: Path, require: str | None, points: list[object]) -> None:
    for name, (version, digest, members) in PACKAGES.items():
        with tarfile.open(fileobj=io.BytesIO(package(name, version, digest))) as archive:
            (site / name).mkdir(parents=True, exist_ok=True)
            for member in members:
                content = archive.extractfile(f"package/{member}")
                assert content
                # Many hosts do not know that a file named .mjs is JavaScript.
                (site / name / Path(member).name.replace(".mjs", ".js")).write_bytes(content.read())
    (site / "pyodide" / "LICENSE.txt").write_text(PYODIDE_LICENCE)
    with (site / "swipl-wasm" / "swipl-web.js").open("a") as script:
        script.write("\nexport default SWIPL;\n")  # Pyodide needs workers that are modules

    libraries = sorted(ROOT.glob("prolog/**/*.bin"))
    pages = [file for file in WEB.glob("site/*") if file.suffix in (".svg", ".css", ".js")]
    for file in *libraries, *pages, WEB / "static" / "style.css", WEB / "static" / "icon.svg":
        shutil.copyfile(file, site / file.name)
    (site / "index.html").write_text(front_page(require, points), "utf-8")
    files = sorted(file for pattern in SOURCES for file in ROOT.glob(pattern))
    project = {
        "texts": {f.relative_to(ROOT).as_posix(): f.read_text("utf-8", "replace") for f in files},
        "libraries": [[f.parent.relative_to(ROOT).as_posix(), f.name] for f in libraries],
    }
    (site / "project.json").write_text(json.dumps(project))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    parser.add_argument("--require", choices=["player", "movegen", "both"])
    parser.add_argument("--points", action="append", default=[], metavar="'TOPIC=N'")
    given = parser.parse_args()
    folder = given.folder
    try:
        build(folder, given.require, read_points(given.points))
    except (OSError, ValueError, ImportError) as error:
        sys.exit(f"The site could not be written: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"Wrote {folder}. To try it, run: python3 -m http.server --directory {folder}")
