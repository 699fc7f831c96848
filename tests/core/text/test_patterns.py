import gc
import pkgutil
import re
from importlib import import_module

import pytest

import cptp_core
from cptp_core.text.patterns import LazyPattern, lazy


def test_a_pattern_is_compiled_when_first_used():
    broken = lazy("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    assert lazy("kg", re.IGNORECASE).sub("千克", "3KG") == "3千克"


def test_every_lazy_pattern_compiles():
    for module in pkgutil.walk_packages(cptp_core.__path__, "cptp_core."):
        if module.name.split(".")[1] != "training" and "migrations" not in module.name:
            import_module(module.name)
    gc.collect()
    patterns = [found for found in gc.get_objects() if type(found) is LazyPattern and found.pattern != "("]
    assert len(patterns) > 20
    for pattern in patterns:
        assert pattern.compiled.pattern == pattern.pattern
