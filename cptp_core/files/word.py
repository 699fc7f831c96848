"""Word's formats, as the page would read with every change accepted."""

import json
import posixpath
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from cptp_core.files import limits, rtf, web
from cptp_core.files.numbering import Numbering
from cptp_core.files.plain import decode

# Deleted or moved away; a text box's copy for old readers; a reading printed over a character.
_SKIPPED = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sectPr", "hdr", "ftr", "footnote", "endnote"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN_RUN = ("vanish", "strike", "dstrike")


def docx_text(package: ZipFile) -> str:
    def part(name: str) -> bytes:
        limits.check_size(package.getinfo(name).file_size, limits.MARKUP_BYTES)
        with package.open(name) as stream:
            return stream.read(limits.MARKUP_BYTES)

    def links(source: str) -> dict[str, str]:
        """The parts that a part refers to, both by the reference's id and by its kind."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            key: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
            for link in (_tree(part(listing)) if listing in package.namelist() else [])
            for key in (link.attrib["Id"], link.attrib["Type"].rpartition("/")[2])
        }

    main = links("").get("officeDocument", "word/document.xml")
    linked = links(main)
    lists = _tree(part(linked["numbering"])) if linked.get("numbering") in package.namelist() else None
    return _body_text(_tree(part(main)), Numbering(lists), lambda id: _embedded_text(part(linked[id])))


def flat_xml_text(xml: str) -> str:
    """Word 2003 XML and Flat OPC, which case systems fill from a template and name `.doc`."""
    root = _tree(xml)
    return _body_text(root, Numbering(root.find(".//numbering")), lambda id: "")


def doc_text(data: bytes) -> str:
    from office_oxide import Document

    with Document.from_bytes(data, "doc") as document:
        sections = json.loads(document.to_ir_json())["sections"]
    # Its `plain_text` would add comments and page headers, and keep what was struck out.
    return _outline_text([section["elements"] for section in sections]).strip("\n")


def _outline_text(node: object) -> str:
    if isinstance(node, list):
        return "".join(map(_outline_text, node))
    if not isinstance(node, dict) or node.get("type") in ("footnote", "endnote") or node.get("strikethrough"):
        return ""
    if node.get("type") == "text":
        return str(node["text"])
    ending = "\n" if node.get("type") in ("paragraph", "heading", "line_break") else ""
    return _outline_text(list(node.values())) + ending


def _tree(xml: str | bytes) -> Element:
    """Without namespaces, which differ between Word's dialects."""
    root = web.parse_xml(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def _body_text(root: Element, numbering: Numbering, embedded: Callable[[str], str]) -> str:
    def pieces(element: Element) -> Iterator[str]:
        if element.tag in _SKIPPED or _is_unseen(element):
            return
        if element.tag == "t":
            yield element.text or ""
        elif element.tag == "altChunk":
            yield embedded(element.attrib["id"]) + "\n"
        elif element.tag in _CHARACTERS:
            yield _CHARACTERS[element.tag]
        inside = "".join(piece for child in element for piece in pieces(child))
        if element.tag == "p" and not _joins_the_next(element):
            inside = f"{numbering.label(element)}{inside}\n"
        yield inside

    return "".join(pieces(next(root.iter("body")))).strip("\n")


def _is_unseen(element: Element) -> bool:
    if element.tag == "r":
        formats = (f for properties in element.findall("rPr") for f in properties if f.tag in _UNSEEN_RUN)
        return any(format.get("val") not in ("0", "false", "off") for format in formats)
    if element.tag == "annotation":  # Word 2003 XML
        return element.get("type") in ("Word.Deletion", "Word.Comment")
    return element.tag == "tr" and element.find("trPr/del") is not None


def _joins_the_next(paragraph: Element) -> bool:
    return any(paragraph.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))


def _embedded_text(data: bytes) -> str:
    """Exporters often wrap a web page in a `.docx`, and leave it to Word to convert."""
    if data.startswith(b"{\\rtf"):
        return rtf.rtf_text(data)
    return web.html_text(web.mhtml_page(data) if b"MIME-Version:" in data[:1024] else decode(data))
