"""Splits a test's cases between `make test` and `make test-slow`."""

import pytest


def sweep(*values, id=None):
    """One case for `parametrize`, which only `make test-slow` runs."""
    return pytest.param(*values, id=id, marks=pytest.mark.sweep)
