import importlib.util
import os

import pytest

# `make run` installs only what the product needs, and another Python's pytest may lack even that.
NEEDED = "pyoska", "pyswip", "flask", "hypothesis", "playwright"


def pytest_configure():
    if not all(map(importlib.util.find_spec, NEEDED)):
        advice = 'run `make test`, or first `python -m pip install -e ".[web,dev]"`'
        raise pytest.UsageError(f"The tests need more packages: {advice}")
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.register_profile("fuzz", max_examples=3_000, deadline=None, database=None)
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(scope="session")
def in_prolog():
    """Runs a goal in the Prolog of this process."""
    from support import FEW_QUESTIONS

    import pyoska

    pyoska.start()
    from pyswip import Prolog

    def call(goal):
        assert list(Prolog.query(goal))

    call(f"use_module('{FEW_QUESTIONS}', [])")
    return call


@pytest.fixture(autouse=True)
def questions(request, in_prolog):
    """A check in this process asks one question in nine, unless its test is about the questions."""
    whole = any(map(request.node.get_closest_marker, ("slow", "all_questions")))
    in_prolog(f"test_few_questions:ask_{'all' if whole else 'few'}_questions")
