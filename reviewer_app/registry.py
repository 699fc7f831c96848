"""Every page, panel and added menu action, one line each. A target is imported when it is first used."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True, slots=True)
class View:
    name: str
    title: str  # a message code
    target: str  # "module:Class" under views/, built with the session
    icon: str = ""  # pages only: a drawing of resources/icons


@dataclass(frozen=True, slots=True)
class Action:
    menu: str  # "file" or "office"
    title: str
    target: str  # "module:function" under views/, called with the session and the window
    shortcut: str = ""
    needs_review: bool = False  # offered only while a review and its estimate are shown


PAGES = [
    View("review", "window.page-review", "review_page:ReviewPage", "review"),
    View("docket", "office.page-docket", "office.docket_page:DocketPage", "docket"),
    View("log", "office.page-log", "office.log_page:LogPage", "log"),
    View("library", "library.page-title", "library.page:LibraryPage", "library"),
    View("overview", "office.page-overview", "office.overview_page:OverviewPage", "chart"),
]

PANELS = [
    View("evidence", "window.panel-evidence", "evidence_panel:EvidencePanel"),
    View("law", "law-panels.law-title", "law_panel:LawPanel"),
    View("guidelines", "law-panels.guideline-title", "guidelines.panel:GuidelinePanel"),
    View("similar", "library.panel-title", "library.panel:SimilarPanel"),
    View("reading", "window.panel-reading", "reading_panel:ReadingPanel"),
    View("what-if", "window.panel-what-if", "what_if_panel:WhatIfPanel"),
]  # fmt: skip

ACTIONS: list[Action] = [
    Action("file", "window.do-export", "export:export_report", "Ctrl+E", needs_review=True),
    Action("office", "office.next-case", "office.route:next_case", "F4"),
    Action("office", "office.previous-case", "office.route:previous_case", "Shift+F4"),
    Action("office", "office.verify", "office.verify_dialog:VerifyDialog"),
    Action("office", "office.backups", "office.backups_dialog:BackupsDialog"),
    Action("office", "office.erase-old", "office.erase_dialog:erase_old"),
    Action("office", "office.share", "office.sharing_dialog:SharingDialog"),
    Action("office", "training.own-model-action", "own_model:show_dialog"),
    Action("office", "law-panels.provincial", "guidelines.provincial_dialog:edit_figures"),
]  # fmt: skip


def load(target: str) -> Callable[..., Any]:
    module, _, name = target.partition(":")
    return getattr(import_module(f"reviewer_app.views.{module}"), name)
