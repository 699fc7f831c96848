import pytest

from cptp_core.settings import Settings, save_settings
from reviewer_app import app, operations, words


@pytest.fixture
def settle(qtbot):
    """Waits until no background work is left, and what it led to is on the screen."""

    def wait():
        for _ in range(2):
            qtbot.waitUntil(lambda: not operations.dispatcher().pending, timeout=120_000)
            qtbot.wait(1)

    return wait


@pytest.fixture
def launch(qtbot, settle):
    """launch(*paths, **settings) closes the last window and starts the program again."""
    windows = []

    def close():
        while windows:
            window = windows.pop()
            window.close()
            settle()
            window.deleteLater()
            qtbot.wait(1)

    def start(*paths, **settings):
        close()
        if settings:
            save_settings(Settings(**settings))
        windows.append(app.start(list(paths)))
        windows[-1].resize(1366, 700)
        settle()
        return windows[-1]

    yield start
    close()
    words.set_language("zh")


@pytest.fixture
def window(launch):
    return launch()
