import pytest

from cptp_core.errors import CptpError
from cptp_core.paths import home
from cptp_core.settings import Settings, load_settings


@pytest.mark.parametrize(
    "stored",
    [
        '{"language": "zh-CN"}',
        '{"flag_at_s": "0.6"}',
        '{"flag_at_s": 60}',
        '{"hide_estimate": "false"}',
        '{"model": null}',
        '{"reviewer": "甲",}',
    ],
)
def test_a_slip_in_the_file_is_named_and_not_acted_on(stored):
    (home() / "settings.json").write_text(stored, "utf-8")
    with pytest.raises(CptpError, match="settings.json"):
        load_settings()


def test_a_file_saved_by_notepad_loads():
    (home() / "settings.json").write_text('{"reviewer": "甲",\r\n"flag_at_s": 0}', "utf-8-sig")
    assert load_settings() == Settings(reviewer="甲", flag_at_s=0)
