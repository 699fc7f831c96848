import json

import docx
import pytest
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QScreen
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit
from window_support import APPEAL, TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, press, words_in

from cptp_core.files import Document, limits
from reviewer_app import inbox
from reviewer_app.launch import SAMPLES
from reviewer_app.words import tr

TEXT = TWO_CHARGES.read_text("utf-8")
CIVIL = "示例县人民法院\n民事判决书\n（2020）示01民初1号\n原告甲诉被告乙借贷一案，判决如下：驳回诉讼请求。"


def test_a_word_file_is_dropped_and_then_listed_as_recent(launch, settle, tmp_path):
    document = docx.Document()
    for line in TEXT.splitlines():
        document.add_paragraph(line)
    document.save(tmp_path / "判决 & 附件.docx")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "判决 & 附件.docx")])
    window = launch()
    copy, button, keys = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), copy, data, button, keys))
    settle()
    assert "有期徒刑二年六个月" in words_in(window)

    window = launch()
    press(window, "判决 & 附件.docx")
    settle()
    assert window.session.review.id == "判决 & 附件.docx"


def test_pasted_text_is_reviewed(window, settle):
    QGuiApplication.clipboard().setText(TEXT)
    press(window, "粘贴文书")
    settle()
    assert window.session.sentence.sentence.defendant == "周某甲"


def test_the_documents_of_a_folder_and_the_rows_of_a_jsonl_are_stepped_through(launch, settle, tmp_path):
    rows = [{"id": path.stem, "text": path.read_text("utf-8")} for path in (TWO_DEFENDANTS, APPEAL)]
    (folder := tmp_path / "cases").mkdir()
    (folder / "a.txt").write_bytes(TEXT.encode("gb18030"))
    (folder / "b.txt").touch()
    (folder / "c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    window = launch(folder)
    assert "b.txt" in words_in(window.pages.banner)
    seen = []
    for _ in range(4):
        seen.append(window.session.review.sentences[0].sentence.defendant if window.session.review else "")
        window.menus.commands["next-document"].trigger()
        settle()
    assert seen == ["周某甲", "", "冯某甲", "韩某丙"]


def test_only_so_many_documents_are_opened_at_once(launch, monkeypatch):
    monkeypatch.setattr(inbox, "LIMIT", 2)
    window = launch(SAMPLES)
    assert len(window.session.inbox.items) == 2 and "前 2 份" in words_in(window.pages.banner)


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"", "files.empty"), (b"PK\3\4" + bytes(200), "files.damaged"), (None, "files.missing")],
)
def test_a_bad_file_is_named_with_its_cause_and_the_review_stays(launch, settle, tmp_path, content, code):
    if content is not None:
        (tmp_path / "坏.docx").write_bytes(content)
    window = launch(TWO_CHARGES)
    window.session.open_paths([tmp_path / "坏.docx"])
    settle()
    assert words_in(window.pages.banner).startswith(f"坏.docx：{tr(code)}")
    assert window.session.review.id == TWO_CHARGES.name


def test_a_bad_file_at_launch_leaves_the_ways_in(launch, tmp_path):
    assert "将裁判文书拖到这里" in words_in(launch(tmp_path / "missing.doc"))


def test_a_civil_judgment_is_named_as_such(window, settle):
    window.session.open_text("civil", CIVIL)
    settle()
    assert "这不是刑事裁判文书" in words_in(window) and "记录意见" not in words_in(window)


def test_an_unknown_charge_is_named_and_the_other_is_still_estimated(window, settle):
    window.session.open_text("odd", TEXT.replace("甲犯盗窃罪，判处", "甲犯乱停车辆罪，判处"))
    settle()
    assert "“乱停车辆罪”不是刑法中的罪名" in words_in(window)
    assert window.session.sentence.charges[1].comparison


def test_text_past_the_limit_is_refused_before_it_is_shown(window):
    window.session.open_text("long", "字" * (limits.TEXT_CHARACTERS + 1))
    assert window.session.text == "" and window.pages.banner.isVisible()


def test_a_scan_is_reviewed_only_once_confirmed_even_after_editing(window, settle):
    window.session.open_document(
        Document("scan.pdf", TEXT.replace("九个月", "七个月"), needs_confirmation=True)
    )
    settle()
    assert window.session.review is None and "有期徒刑七个月" in words_in(window)
    press(window, "修改文字…")
    fill(dialog_of(window).findChild(QPlainTextEdit), TEXT)
    press(dialog_of(window), "确定")
    settle()
    assert window.session.review is None and "有期徒刑九个月" in words_in(window)
    press(window, "与原件一致，开始评查")
    settle()
    assert window.session.review.judgment.text == TEXT


def test_damaged_settings_are_reported_and_the_window_opens(launch, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    window = launch(TWO_CHARGES)
    assert window.session.review and "settings.json" in words_in(window.pages.banner)


@pytest.mark.parametrize(("command", "path"), [("open", TWO_CHARGES), ("open-folder", TWO_CHARGES.parent)])
def test_the_chooser_fits_a_small_screen_and_opens_what_is_chosen(window, settle, monkeypatch, command, path):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(683, 344))
    heights, captions = [], []

    def choose():
        chooser = window.findChild(QFileDialog)
        heights.append(chooser.height())
        captions.append(words_in(chooser))
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    QTimer.singleShot(0, choose)
    window.menus.commands[command].trigger()
    settle()
    assert window.session.id == TWO_CHARGES.name and heights[0] < 344
    assert "Look in" not in captions[0] and "位置" in captions[0]
