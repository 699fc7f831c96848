from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor, QTextCursor

from cptp_core.text.span import Span
from reviewer_app.theme import colors
from reviewer_app.views.find_bar import FindBar, occurrences
from reviewer_app.views.shown_text import ShownText
from reviewer_app.views.text_view import TextView


@given(
    st.lists(
        st.sampled_from(["𠮷", "某", "\r\n", "\n", "\xa0", "<b>", "\t", "查明。 " * 260, "。本院认为"]),
        max_size=12,
    )
)
def test_a_span_finds_its_words_in_the_view(qapp, before):
    start = len(prefix := "".join(before))
    view, positions = TextView(), ShownText(prefix + "自首。")
    view.set_text(prefix + "自首。")
    cursor = QTextCursor(view.document())
    cursor.setPosition(positions.in_view(start))
    cursor.setPosition(positions.in_view(start + 2), QTextCursor.MoveMode.KeepAnchor)
    assert cursor.selectedText() == "自首"
    assert positions.in_text(cursor.position()) == start + 2


def test_a_judgment_run_into_one_line_is_shown_in_paragraphs():
    facts = "经审理查明：" + "甲窃得财物。" * 200
    paragraphs = ShownText(
        f"现已审理终结。{facts}本院认为，罪名成立。判决如下：甲犯盗窃罪。"
    ).text.splitlines()
    assert paragraphs[0] == "现已审理终结。" and max(map(len, paragraphs)) < 520
    assert paragraphs[-2:] == ["本院认为，罪名成立。判决如下：", "甲犯盗窃罪。"]


def test_a_short_judgment_on_one_line_gets_paragraphs_but_a_long_paragraph_stays_whole():
    line = "经审理查明：" + "甲窃得财物。" * 100 + " 本院认为，罪名成立。"
    assert ShownText(line).text.endswith("\n本院认为，罪名成立。")
    assert ShownText(text := f"刑事判决书\n{line}").text == text


def test_finding_ignores_wraps_and_the_width_of_digits():
    text = "判处有期\r\n徒刑，罚金３２００元；有期徒刑"
    assert [span.of(text) for span in occurrences("有期徒刑", text)] == ["有期\r\n徒刑", "有期徒刑"]
    assert [span.of(text) for span in occurrences("3200 元", text)] == ["３２００元"]
    assert occurrences("(.*", text) == occurrences(" ", text) == []


def test_finding_scrolls_far_down_and_wraps_round(qtbot):
    view = TextView()
    bar = FindBar(view)
    for widget in (view, bar):
        qtbot.addWidget(widget)
    view.show()
    view.set_text(text := "自首。\n" + "无关的一段话。\n" * 3000 + "又是自首。")
    bar.words.setText("自首")
    bar.step(1)
    assert view.outlined == [Span(len(text) - 3, len(text) - 1)] and bar.count.text() == "2 / 2"
    assert view.in_sight().start < len(text) - 3 < view.in_sight().end
    bar.step(1)
    assert view.in_sight().start == 0


def test_the_place_is_kept_when_the_width_changes(qtbot):
    view = TextView()
    qtbot.addWidget(view)
    view.resize(700, 300)
    view.show()
    view.set_text("被告人某甲盗窃他人财物，数额较大。" * 600)
    view.bring_into_sight(Span(6000, 6005))
    top = view.in_sight().start
    for width in (*range(690, 300, -10), 900):
        view.resize(width, 300)
        qtbot.wait(1)
        assert top - 60 < view.in_sight().start <= top


def test_paint_lies_behind_its_own_words_across_lines_and_paragraphs(qtbot):
    view = TextView()
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show()
    view.set_text(text := ("𠮷" + "丨" * 40 + "\r\n") * 200)
    word = Span(100 * 43 + 15, 101 * 43 + 5)
    view.paint_words([word], [1.0])
    view.bring_into_sight(word)
    picture, cursor = view.viewport().grab().toImage(), QTextCursor(view.document())

    def painted(offset):
        cursor.setPosition(ShownText(text).in_view(offset))
        middle = view.cursorRect(cursor).center()
        return picture.pixelColor(middle.x() + 3, middle.y()) == QColor(colors().gate)

    strokes = [at for at in range(word.start - 10, word.end + 10) if text[at] == "丨"]
    assert [at for at in strokes if painted(at)] == [at for at in strokes if word.start <= at < word.end]
