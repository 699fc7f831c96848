"""The dialogs that correct the open judgment, and that take a case typed by hand."""

from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from cptp_core.errors import CptpError
from cptp_core.files.limits import check_text
from cptp_core.judgment.corrections import corrected
from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.text.span import Span
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.columns import is_short
from reviewer_app.views.correction.case import CaseEditor, ProfilesEditor
from reviewer_app.views.correction.people import PeopleEditor
from reviewer_app.views.correction.sentences import SentencesEditor, unsentenced
from reviewer_app.views.dialog import Dialog, room
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import Part, Sheet, column, frame, label
from reviewer_app.words import tr


def correct(session: Session, window: QWidget) -> None:
    if (judgment := session.judgment) is None:
        return
    blank = [unsentenced(each.name) for each in judgment.defendants] or [unsentenced()]
    sentences, case = SentencesEditor(judgment.sentences or blank), CaseEditor(judgment)
    people = PeopleEditor(judgment) if judgment.defendants else None
    profiles = None
    if session.review and session.charge:
        profiles = ProfilesEditor(session.review, session.sentence_index, session.charge_index)

    def apply() -> None:
        result = case.applied_to(corrected(judgment, sentences.sentences()))
        for editor in (people, profiles):
            result = editor.applied_to(result) if editor else result
        if session.text == judgment.text:
            session.correct(result)

    tabs = QTabWidget()
    for code, editor in (("sentences", sentences), ("facts", profiles), ("people", people), ("case", case)):
        if editor:
            tabs.addTab(_scrolling(editor), tr(f"dialogs.tab-{code}"))
    title = tr("dialogs.correct-title" if judgment.sentences else "dialogs.draft-title")
    above: list[Part] = []
    if (verdict := _verdict(judgment)) and is_short(room()):
        tabs.addTab(verdict, tr("dialogs.verdict"))
    elif verdict:
        verdict.setFixedHeight(130)
        above = [label(tr("dialogs.verdict"), "small"), verdict]
    Dialog(window, title, *above, tabs, submit=apply, verb="dialogs.review").present(960, 660)


def type_case(session: Session, window: QWidget) -> None:
    facts = QPlainTextEdit(
        session.facts_typed, placeholderText=tr("dialogs.facts-hint"), tabChangesFocus=True
    )
    facts.setAccessibleName(tr("dialogs.facts"))
    facts.textChanged.connect(lambda: setattr(session, "facts_typed", facts.toPlainText()))
    sentences = SentencesEditor([unsentenced()])

    def review() -> None:
        if not facts.toPlainText().strip():
            raise CptpError("dialogs.no-facts")
        work = partial(_typed_case, check_text(facts.toPlainText()), sentences.sentences())
        name = tr("dialogs.typed-case", time=f"{datetime.now():%Y-%m-%d %H:%M}")
        operations.run(session, work, partial(session.open_judgment, name))

    parts = label(tr("dialogs.facts"), "heading"), facts, _scrolling(sentences, margin=0)
    Dialog(window, tr("dialogs.type-title"), *parts, submit=review, verb="dialogs.review").present(960, 620)


def _verdict(judgment: Judgment) -> QWidget | None:
    """The words to correct against, as the dialog covers the text."""
    if not (span := judgment.sections.verdict):
        return None
    view = TextView(14)
    view.set_text(span.of(judgment.text))
    unread = [*judgment.unread, *(each for sentence in judgment.sentences for each in sentence.unread)]
    view.outlined = [Span(start - span.start, end - span.start) for start, end in unread]
    return frame(column(view, margin=3), "card")


def _scrolling(editor: QWidget, margin: int = 12) -> Sheet:
    sheet = Sheet(margin)
    sheet.fill(editor)
    return sheet


def _typed_case(facts: str, sentences: list[Sentence]) -> Judgment:
    from cptp_core.judgment.reader import read_case

    return corrected(read_case(facts, None, sentences[0].defendant), sentences)
