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
