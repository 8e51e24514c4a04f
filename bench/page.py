"""Time the page that needs no installation, in Chromium. Run `make site` first."""

import shutil
import statistics
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from common import ROOT, run
from playwright.sync_api import Browser, sync_playwright

# Each job's name, its file, and its target in seconds from opening the page
JOBS = [
    ("The first query", None, 3),
    ("Checking a right Prolog program", "student.pl", 12),
    ("Checking a right Python program", "ordinary.py", 20),
]


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def seconds(browser: Browser, address: str, file: str | None) -> float:
    """Each run has an empty cache."""
    with browser.new_context() as tab:
        page, began = tab.new_page(), time.perf_counter()
        page.goto(address)
        if file:
            page.set_input_files("#files", ROOT / "tests" / "submissions" / file)
        page.click("#check" if file else "#run")
        ending = "11 of 11 points" if file else "Done."
        page.wait_for_function(f"document.body.innerText.includes('{ending}')", timeout=120_000)
        return time.perf_counter() - began


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    print("| From opening the page | Time | Target |\n|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, file, target in JOBS:
            median = statistics.median(seconds(browser, address, file) for _ in range(3))
            print(f"| {name} | {median:.1f} s | {target} s |", flush=True)


if __name__ == "__main__":
    run(main)
