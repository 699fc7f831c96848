import gc
import pkgutil
import re
from importlib import import_module
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cptp_core
from cptp_core.text.clean import clean
from cptp_core.text.patterns import KeyedPattern, LazyPattern, lazy
from cptp_core.training.corpus import records


def test_a_pattern_is_compiled_when_first_used():
    broken = lazy("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    assert lazy("kg", re.IGNORECASE).sub("千克", "3KG") == "3千克"


def declared(kind):
    for module in pkgutil.walk_packages(cptp_core.__path__, "cptp_core."):
        if module.name.split(".")[1] != "training" and "migrations" not in module.name:
            import_module(module.name)
    gc.collect()
    found = (found for found in gc.get_objects() if issubclass(type(found), kind))
    return sorted((p for p in found if p.pattern != "("), key=lambda p: p.pattern)


def test_every_lazy_pattern_compiles():
    patterns = declared(LazyPattern)
    assert len(patterns) > 20
    for pattern in patterns:
        assert pattern.compiled.pattern == pattern.pattern


def spans(matches):
    return [match.span() for match in matches]


@settings(derandomize=True)
@given(st.text("甲乙丙。", max_size=30), st.integers(0, 30), st.integers(0, 30))
def test_keys_change_no_match(text, start, end):
    keyed = lazy("(?<!丙)甲+乙|丙[^。]?甲(?=。)", keys="乙 丙")
    assert spans(keyed.finditer(text, start, end)) == spans(keyed.compiled.finditer(text, start, end))


def test_the_declared_keys_hide_no_wording():
    patterns = declared(KeyedPattern)
    assert len(patterns) > 20
    for pattern in patterns:
        wordings = st.from_regex(re.sub(r"\(\?<?[=!][^()]*\)", "", pattern.pattern), fullmatch=True)

        @settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
        @given(st.just(pattern), wordings)
        def finds_the_same(pattern, text):
            assert spans(pattern.finditer(text)) == spans(pattern.compiled.finditer(text))

        finds_the_same()


def test_the_declared_keys_hide_nothing_in_real_judgments(shared):
    text = "".join(
        clean(row["text"]).text for row in islice(records(shared / "data/judgments", "valid"), 150)
    )
    for pattern in declared(KeyedPattern):
        assert spans(pattern.finditer(text)) == spans(pattern.compiled.finditer(text)), pattern.keys
