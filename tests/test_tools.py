"""The tools that make and check the stored files, on small inputs in a copy of the project."""

import shutil
import sys

import pytest
from support import ROOT, prolog, python, run

CHOICES = "prolog/oska/course/choices-4.txt"


@pytest.fixture
def copy(tmp_path):
    for folder in "prolog", "pyoska", "tools":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def test_a_fit_is_written_to_the_logic_and_the_reference_and_leaves_the_engine_on(copy):
    code = """import sys; sys.path.insert(0, 'tools'); import fit
fit.SAMPLES[:] = (5, 'early', 2), (4, 'late', 40)
fit.CAUTION, fit.MARGIN = 10, 0.2
fit.main()"""
    done = python(code, cwd=copy)
    assert done.returncode == 0, done.stderr
    evaluator = "prolog/oska/logic/evaluate.pl"
    assert (copy / evaluator).read_text() != (ROOT / evaluator).read_text()
    checked = run(sys.executable, "-m", "pyoska", "crosscheck", "--count", 2, cwd=copy)
    assert (checked.stdout.startswith("Logic, engine and reference agree"), checked.stderr) == (
        True,
        "",
    )


def test_a_wrong_label_is_found(copy):
    def verified(*lines):
        (copy / CHOICES).write_text("\n".join(lines))
        return prolog("-g", "oska_choices:main", "-t", "halt", "tools/choices.pl", 4, 99, cwd=copy)

    first, second = (ROOT / CHOICES).read_text().splitlines()[:2]
    assert "confirms 2 of the 2 labels" in verified(first, second).stdout
    done = verified(first, second.rpartition(" ")[0])
    assert (done.returncode, second.split()[0] in done.stderr) == (1, True)
