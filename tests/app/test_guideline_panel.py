import pytest
from PySide6.QtCore import Qt
from window_support import APPEAL, TWO_CHARGES, dialog_of, fill, in_sight, press, words_in

from cptp_core.judgment.facts import Factor, Measure
from cptp_core.law.provincial import load_figures, save_figures
from reviewer_app.views.guidelines.picture import RangesPicture

HUGE = "盗窃罪·数额巨大"
THEFT = TWO_CHARGES.read_text("utf-8")
UNGRADED = THEFT.replace("3200元", "60000元").replace("数额较大", "")


@pytest.fixture
def show(launch, settle):
    def open_panel(text=THEFT, **settings):
        window = launch(**settings)
        window.session.open_text("样例", text)
        settle()
        window.session.choose(0, 0)
        panel = window.panel("guidelines")
        settle()
        return panel

    return open_panel


def spans(panel):
    [picture] = in_sight(panel, RangesPicture)
    return [bar.spans for bar in picture.bars]


def fix(qtbot, panel, step, words):
    field = panel.steps[0].rows[step].field
    fill(field, words)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def test_one_picture_has_the_band_the_guideline_and_the_estimate(show, qtbot):
    panel = show()
    estimate = panel.session.charge.comparison.estimate
    assert spans(panel) == [((1, 36),), ((1, 36),), ((estimate.low, estimate.high),)]
    [picture] = in_sight(panel, RangesPicture)
    assert picture.place(1) < picture.place(picture.sentence) < picture.place(36) <= picture.width()
    assert all(words in words_in(panel) for words in ("量刑起点", "基准刑", "坦白", "合议庭调整", "四（六）"))
    with qtbot.waitSignal(panel.session.pointed) as pointed:
        press(panel, "3,200元")
    assert "3200" in pointed.args[0][0].of(THEFT)


def test_fixing_steps_narrows_the_range_until_reset(show, qtbot):
    panel = show()
    fix(qtbot, panel, "base", "十个月")
    fix(qtbot, panel, "confession", "10")
    assert spans(panel)[1] == ((7, 11),)  # 9, less or plus a fifth
    assert "假设" in words_in(panel) and "高于指导意见区间" in words_in(panel)
    assert panel.session.charge.guideline.months == (1, 36)
    fix(qtbot, panel, "confession", "21")
    assert "“21”未采用" in words_in(panel)
    assert spans(panel)[1] == ((6, 12),)
    fix(qtbot, panel, "start", "11")
    assert panel.steps[0].rows["base"].field.text() == ""
    press(panel, "还原")
    assert spans(panel)[1] == ((1, 36),) and "假设" not in words_in(panel)


def test_changed_inputs_move_the_band_and_the_steps(show, qtbot):
    panel = show()
    panel.pages.setCurrentIndex(1)
    fill(panel.form.profile.amounts[Measure.MONEY], "15万")
    panel.form.profile.factors[Factor.PLEA].click()
    panel.form.further["disaster"].click()
    fill(panel.form.decided, "2022年1月5日")
    qtbot.waitUntil(lambda: panel.shown.months == (36, 120))
    assert list(panel.steps[0].rows) == ["start", "base", "plea", "disaster", "discretion", "limits"]

    fill(panel.form.offence, "上个月")
    qtbot.waitUntil(lambda: "上个月" in words_in(panel))
    assert not in_sight(panel, RangesPicture)
    fill(panel.form.offence, "2016-01-01")
    fill(panel.form.decided, "2016-06-01")
    qtbot.waitUntil(lambda: "仅供参考" in words_in(panel))


def test_the_reviewer_chooses_a_band_that_the_judgment_leaves_open(show, qtbot):
    panel = show()
    fill(panel.form.profile.amounts[Measure.MONEY], "5万")
    qtbot.waitUntil(lambda: len(panel.steps) == 2)
    press(panel, "按此档计算")
    assert spans(panel)[0] == ((1, 36),)
    qtbot.keyClick(panel.band_choice, Qt.Key.Key_End)
    assert spans(panel)[0] == ((120, 180),)


def test_half_typed_words_stay_with_their_charge(show, qtbot, settle):
    panel = show()
    field = panel.steps[0].rows["start"].field
    panel.window().activateWindow()
    field.setFocus()
    qtbot.waitUntil(field.hasFocus)
    qtbot.keyClicks(field, "6")
    panel.session.step(1)
    settle()
    assert panel.shown == panel.session.charge.guideline


def test_a_hidden_estimate_hides_the_guideline_too(show, settle):
    panel = show(APPEAL.read_text("utf-8"), hide_estimate=True, language="en")
    assert spans(panel) == [((84, 180),)]
    assert "Starting point" not in words_in(panel) and "guideline's range" not in words_in(panel)
    panel.session.reveal()
    settle()
    assert len(spans(panel)) == 3 and "Starting point" in words_in(panel)


def test_a_charge_outside_the_guidelines_has_its_band_and_the_reason(show):
    panel = show(THEFT.replace("盗窃罪", "故意毁坏财物罪"))
    assert spans(panel)[:2] == [((1, 36),), ()]
    assert "未规定故意毁坏财物罪的量刑方法" in words_in(panel)


def test_a_provincial_figure_is_checked_saved_and_applied(show, settle):
    panel = show(UNGRADED)
    assert "本院尚未录入" in words_in(panel)
    press(panel, "本省数额标准…")
    dialog = dialog_of(panel.window())
    fill(dialog.fields[HUGE], "20万")
    press(dialog, "保存")
    assert "30,000元至100,000元" in words_in(dialog) and load_figures() == {}
    fill(dialog.fields[HUGE], "７万元")
    press(dialog, "保存")
    settle()
    panel.session.choose(0, 0)
    assert load_figures() == {HUGE: 70_000}
    assert "70,000元，本院录入" in words_in(panel)
    assert spans(panel)[0] == ((1, 36),)


def test_a_damaged_table_can_be_entered_afresh(window, home, settle):
    save_figures({})
    (home / "provincial-figures.json").write_text("{")
    window.session.open_text("样例", THEFT)
    settle()
    assert window.session.problem.code == "guidelines.bad-figures"
    window.menus.commands["law-panels.provincial"].trigger()
    assert "provincial-figures.json" in words_in(dialog_of(window))
    press(dialog_of(window), "保存")
    settle()
    assert window.session.review
