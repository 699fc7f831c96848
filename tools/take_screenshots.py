"""Takes the pictures in docs/images from the real window, on the fictional samples and an empty log.

xvfb-run -a -s "-screen 0 2560x1440x24" python tools/take_screenshots.py [FOLDER]
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from cptp_core.judgment.facts import Factor, Measure
from cptp_core.messages import Message
from cptp_core.settings import Settings, save_settings
from reviewer_app import app, operations
from reviewer_app.launch import SAMPLES
from reviewer_app.office import office_of
from reviewer_app.window import MainWindow

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from window_support import TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, press  # noqa: E402

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"


def settle() -> None:
    quiet = 0
    while quiet < 4:
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        quiet = 0 if operations.dispatcher().pending else quiet + 1


def take(widget: QWidget, name: str) -> None:
    settle()
    widget.grab().save(str(path := FOLDER / f"{name}.png"))
    if name != "window":  # a third of the size; the README's picture keeps its faint paint
        with Image.open(path) as picture:
            picture.convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def one_review(window: MainWindow) -> None:
    window.session.open_paths([TWO_CHARGES])
    take(window, "window")

    window.menus.commands["correct"].trigger()
    take(dialog_of(window), "correct")
    dialog_of(window).reject()

    window.panel("guidelines")
    take(window, "guidelines")

    editor = window.panel("what-if").editor
    fill(editor.amounts[Measure.MONEY], "6万")
    editor.factors[Factor.RECIDIVISM].setChecked(True)
    take(window.review_page.tabs, "what-if")

    window.pages.show_page("library")
    settle()
    press(window, "导入虚构示例")
    settle()
    window.panel("similar")
    form = window.review_page.decision_form()
    form.choose("disagree")
    fill(form.term, "有期徒刑七个月")
    fill(form.reason, "盗窃3200元刚达数额较大，赃物已追回，且如实供述，判处二年六个月明显偏重。")
    take(window, "decision")
    press(form, "记录意见")
    settle()


def a_breach(window: MainWindow) -> None:
    window.session.open_paths([TWO_DEFENDANTS])
    settle()
    press(window.review_page.sentences, "不符合法律规定")
    take(window, "law")


def the_office(window: MainWindow) -> None:
    window.pages.show_page("log")
    settle()
    window.pages.page("log").table.selectRow(0)
    take(window, "log")

    window.pages.show_page("docket")
    office_of(window.session).add([SAMPLES])
    settle()
    window.pages.banner.hide()
    window.pages.page("docket").table.selectRow(0)
    take(window, "docket")


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_SCALE_FACTOR", "1.5")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["CPTP_HOME"] = home
        save_settings(Settings(reviewer="评查员甲"))
        application = QApplication([sys.argv[0], "-style", "fusion"])
        window = app.start([])
        window.resize(1366, 740)
        notices: list[tuple[Message, str]] = []
        window.session.notified.connect(lambda *notice: notices.append(notice))
        for scene in (one_review, a_breach, the_office):
            scene(window)
        application.quit()
    if errors := [notice.render("en") for notice, tone in notices if tone == "error"]:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
