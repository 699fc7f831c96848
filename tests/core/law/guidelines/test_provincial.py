from datetime import date

import pytest

from cptp_core.errors import CptpError
from cptp_core.law.provincial import load_figures, provincial_thresholds, save_figures
from cptp_core.law.thresholds import scales_of

HUGE = "盗窃罪·数额巨大"


def test_figures_come_back_and_leave_the_national_table_alone():
    assert load_figures() == {}
    save_figures({HUGE: 60_000})
    assert load_figures() == {HUGE: 60_000}
    assert provincial_thresholds()[HUGE][0].lowest == 30_000
    assert scales_of("盗窃罪", date(2025, 1, 1))[0].thresholds[1].highest == 100_000


@pytest.mark.parametrize("figures", [{HUGE: 29_999}, {HUGE: 100_001}, {HUGE: float("nan")}, {"受贿罪": 1}])
def test_a_figure_outside_the_national_range_is_refused_and_the_old_one_kept(figures):
    save_figures({HUGE: 60_000})
    with pytest.raises(CptpError):
        save_figures(figures)
    assert load_figures() == {HUGE: 60_000}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad(home, encoding):
    save_figures({})
    (home / "provincial-figures.json").write_text(f'{{\r\n"{HUGE}": 50000\r\n}}', encoding)
    assert load_figures() == {HUGE: 50_000}


@pytest.mark.parametrize(
    "content", [b"", b"[1]", f'{{"{HUGE}": 5}}'.encode(), f'{{"{HUGE}": 50000}}'.encode("gbk")]
)
def test_a_damaged_file_is_named(home, content):
    save_figures({})
    (home / "provincial-figures.json").write_bytes(content)
    with pytest.raises(CptpError, match="provincial-figures.json"):
        load_figures()
