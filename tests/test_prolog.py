"""The plunit tests, a file at a time. A warning fails them, and so a choice point does too."""

import pytest
from support import ROOT, prolog


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/prolog/*.plt")), ids=lambda f: f.name)
def test_plunit(file):
    strictly = "--on-warning=status", "--on-error=status"
    done = prolog(*strictly, "-g", "run_tests", "-t", "halt", "-s", file, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
