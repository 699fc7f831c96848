"""Web pages and writ XML: the judgment, without the site around it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from cptp_core.errors import CptpError
from cptp_core.files.plain import decode

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Where 北大法宝 and 裁判文书网, old and new, put the judgment.
_JUDGMENT = "#divFullText, #DivContent, .PDF_pox"
_UNSEEN = {"head", "title", "script", "style", "template", "noscript", "nav", "aside", "button", "select"}
_DELETED = {"del", "s", "strike"}
_BLOCKS = {"article", "blockquote", "br", "center", "dd", "div", "dt", "footer", "header", "hr", "li", "p"}
_BLOCKS |= {"pre", "section", "table", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|line-through|mso-element\s*:\s*comment", re.IGNORECASE)
# Word's comments, and the headings that a search site prints even over empty sections.
_HIDING_CLASSES = {"MsoCommentReference", "msocomanchor", "detail-middle-item"}
_VERDICT = re.compile(r"(?:判决|裁定)如下")
_HEADING = re.compile(r"公诉机关|抗诉机关|自诉人|上诉人")
_TITLE = re.compile(r"(?:判\s*决|裁\s*定)\s*书$", re.MULTILINE)
_SIGNATURE = re.compile(r"书\s*记\s*员|审\s*判\s*[长员]")


def html_text(page: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(page)
    if known := "".join(map(_visible, tree.css(_JUDGMENT)[:1])):
        return known
    return _judgment_within(tree.body) if tree.body else ""


def html_rows(page: str) -> list[list[str]]:
    """The rows of a page's tables: case systems export such pages under the name `.xls`."""
    from selectolax.lexbor import LexborHTMLParser

    if not re.search("<tr", page, re.IGNORECASE):
        return []
    rows = LexborHTMLParser(page).css("tr")
    return [[_visible(cell) for cell in row.iter()] for row in rows if not row.css_first("table")]


def mhtml_page(data: bytes) -> str:
    """The page inside a browser's or Word's single-file web page."""
    import email

    for part in email.message_from_bytes(data.lstrip()).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return decode(page)
    raise CptpError("files.unsupported")


def writ_texts(xml: str) -> list[str]:
    """Each `QW` (全文) holds a whole judgment, with spaces where its paragraphs ended."""
    texts = [element.get("value") or element.text or "" for element in parse_xml(xml).iter("QW")]
    return [re.sub(r"(?<=[。：；]) +", "\n", text.strip()) for text in texts] or [""]


def parse_xml(xml: str | bytes) -> ElementTree.Element:
    return ElementTree.fromstring(xml.lstrip())


def _judgment_within(node: LexborNode) -> str:
    """On an unknown site: the smallest element that has the title, parties, verdict and signatures."""
    text = _visible(node)
    verdicts = len(_VERDICT.findall(text))
    marks = [mark for mark in (_HEADING, _TITLE, _SIGNATURE) if mark.search(text)]
    for _ in range(20 if verdicts and _SIGNATURE in marks else 0):
        parts = [(child, _visible(child)) for child in node.iter()]
        whole = [(child, part) for child, part in parts if _VERDICT.search(part)]
        whole = [(child, part) for child, part in whole if all(mark.search(part) for mark in marks)]
        if len(whole) != 1:
            break
        node, text = whole[0]
    return text


def _visible(root: LexborNode) -> str:
    """Lines break at blocks only: inline tags fall in the middle of words."""
    pieces: list[str] = []
    pending: list[tuple[LexborNode | str, bool]] = [(root, False)]
    while pending:
        node, verbatim = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.tag == "-text":
            text = node.text_content or ""
            pieces.append(text if verbatim else re.sub(r"[ \t\r\n]+", " ", text))
        elif node is root or not _hidden(node):
            edge = "\n" if node.tag in _BLOCKS else " " if node.tag in ("td", "th") else ""
            pieces.append(edge)
            pending.append((edge, False))
            children = reversed(list(node.iter(include_text=True)))
            pending.extend((child, verbatim or node.tag == "pre") for child in children)
    return "\n".join(line.strip(" \xa0") for line in "".join(pieces).split("\n") if line.strip())


def _hidden(node: LexborNode) -> bool:
    if not node.is_element_node or node.tag in _UNSEEN or node.tag in _DELETED:
        return True
    attributes = node.attributes
    return (
        "hidden" in attributes
        or bool(_HIDING_STYLE.search(attributes.get("style") or ""))
        or not _HIDING_CLASSES.isdisjoint((attributes.get("class") or "").split())
    )
