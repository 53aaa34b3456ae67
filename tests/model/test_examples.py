import doctest
import importlib

import pytest


@pytest.mark.parametrize("name", ["model.run", "model.snapshot", "model.tally", "model.loading", "core.training"])
def test_docstring_examples(name):
    results = doctest.testmod(importlib.import_module(f"xorjax.{name}"))
    assert results.attempted > 0
    assert results.failed == 0
