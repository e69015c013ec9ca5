"""Parses XML, first refusing any that would take too much stack or memory."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lxml import etree

from racing_core.setup import SetupError
from racing_core.tables.text_files import MAX_DEPTH

MAX_ELEMENTS = 2_000_000
_MAX_ATTRIBUTES = 2_000_000
_MAX_NAMES = 10_000
_MAX_NAMESPACE_LENGTH = 256
_MAX_ADDED_LENGTH = 8_000_000  # by entities, or by attributes' defaults
_REMEDY = "save it again as plain XML"
# Illustrator has entities for namespaces and styles, so those within the file are expanded.
# `huge_tree` lets in a drawing's embedded picture, and leaves libxml2's cap on entities in force.
_PARSING: dict[str, Any] = {"resolve_entities": "internal", "huge_tree": True, "recover": True}
# Slips that exporters make in names, descriptions and headers. They leave every element in place.
_SLIPS = {
    "ERR_ENTITYREF_SEMICOL_MISSING",
    "ERR_INVALID_CHAR",
    "ERR_INVALID_ENCODING",
    "ERR_RESERVED_XML_NAME",
    "ERR_UNDECLARED_ENTITY",
    "NS_ERR_UNDEFINED_NAMESPACE",
    "NS_ERR_XML_NAMESPACE",
    "WAR_NS_URI",
    "WAR_UNDECLARED_ENTITY",
}
_NAMELESS_ENTITY = "xmlParseEntityRef: no name"  # a bare & in a name
_USED_ATTRIBUTES = ("Attribute lat ", "Attribute lon ", "Attribute ref ", "Attribute id ")
_TOO_MUCH_ADDED = "its entities stand for many times its own size"
_CAUSES = {
    "ERR_ATTRIBUTE_REDEFINED": "an attribute is given twice",
    "ERR_ATTRIBUTE_NOT_STARTED": "an attribute's value is not in straight quotation marks",
    "ERR_DOCUMENT_END": "there is more after its last closing tag, as if two files were joined",
    "ERR_ENTITY_LOOP": _TOO_MUCH_ADDED,
    "ERR_RESOURCE_LIMIT": _TOO_MUCH_ADDED,
    "ERR_TAG_NAME_MISMATCH": "a closing tag does not match the tag that is open",
    "ERR_UNDECLARED_ENTITY": "it uses an entity that is not defined within the file",
    "WAR_UNDECLARED_ENTITY": "it uses an entity that is not defined within the file",
    "ERR_UNSUPPORTED_ENCODING": "it declares an encoding that is not known",
    "ERR_INVALID_ENCODING": "it is not in the encoding that it declares",
}
# .NET declares UTF-16 for any XML that it builds as a string, however that is then saved.
_FALSE_UTF_16 = re.compile(rb"(?i)\A((?:\xef\xbb\xbf)?<\?xml[^>]{0,40}encoding=.utf-)16")


def parse_xml(data: bytes) -> etree._Element:
    """The root, with entities expanded. Raises SetupError."""
    # A pasted file may have a blank line before its declaration.
    data = _FALSE_UTF_16.sub(rb"\g<1>8", data.lstrip())
    scan: Any = _Scan(most_letters=len(data) + _MAX_ADDED_LENGTH)
    scanner = etree.XMLParser(target=scan, **_PARSING)
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, **_PARSING)
    root = None
    with suppress(etree.XMLSyntaxError):  # the parsers' logs have it, and what came before it
        etree.fromstring(data, scanner)
        root = etree.fromstring(data, parser)
    # A drawing's entities may be its paths, so none of its errors is passed over.
    is_strict = root is None or local_name(root).lower() == "svg"
    log: Any = parser.error_log or scanner.error_log
    for error in log.filter_from_errors():
        if is_strict or not _is_slip(error):
            cause = _cause(error, data)
            raise SetupError(f"is not well-formed XML at line {error.line}: {cause}")
    if root is None:
        raise SetupError(f"is not well-formed XML: it has no element; {_REMEDY}")
    for element in root.iter("*") if log else ():
        if ":" in element.tag and "}" not in element.tag:  # its prefix was never declared
            element.tag = element.tag.rpartition(":")[2]
    return root


def _is_slip(error: Any) -> bool:
    if error.type_name == "ERR_ATTRIBUTE_REDEFINED":
        return not error.message.startswith(_USED_ATTRIBUTES)
    return error.type_name in _SLIPS or error.message.startswith(_NAMELESS_ENTITY)


def _cause(error: Any, data: bytes) -> str:
    is_cut = error.type_name == "ERR_TAG_NOT_FINISHED" or not data.rstrip(b"\0 \t\r\n").endswith(
        b">"
    )
    if is_cut and error.type_name != "ERR_DOCUMENT_END":
        return "it stops before its end; save or download it again"
    other = f"a tag is broken at column {error.column}"
    return f"{_CAUSES.get(error.type_name, other)}; {_REMEDY}"


def local_name(element: etree._Element) -> str:
    """Its tag, without a namespace or a prefix."""
    return element.tag.rpartition("}")[2].rpartition(":")[2]


def child_text(element: etree._Element, name: str) -> str:
    """The text of its first child of that name, in whatever namespace."""
    return (element.findtext(f"{{*}}{name}") or "").strip()


class _Scan:
    """A parser's target that counts what it meets, and raises at the first limit that is passed."""

    def __init__(self, most_letters: int) -> None:
        self._letters_left = most_letters
        self._names: set[str] = set()
        self._depth = self._elements = self._attributes = 0

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        self._names.add(name)
        if attributes:
            self._names.update(attributes)
            self._attributes += len(attributes)
            self.data("".join(attributes.values()))
        if self._depth > MAX_DEPTH:
            raise SetupError(f"is nested more than {MAX_DEPTH} deep")
        if self._elements > MAX_ELEMENTS:
            raise SetupError(f"has over {MAX_ELEMENTS:,} elements; keep only the circuit")
        if self._attributes > _MAX_ATTRIBUTES:
            raise SetupError(f"has over {_MAX_ATTRIBUTES:,} attributes; keep only the circuit")
        if len(self._names) > _MAX_NAMES:
            raise SetupError(f"has over {_MAX_NAMES:,} kinds of element and attribute; {_REMEDY}")

    def end(self, _name: str) -> None:
        self._depth -= 1

    def data(self, text: str) -> None:
        self._letters_left -= len(text)
        if self._letters_left < 0:
            most = f"{_MAX_ADDED_LENGTH:,} letters"
            raise SetupError(f"has XML entities that stand for over {most}; {_REMEDY}")

    def start_ns(self, _prefix: str, uri: str) -> None:
        """It is copied into each name that has its prefix."""
        if len(uri) > _MAX_NAMESPACE_LENGTH:
            raise SetupError(f"has a namespace of over {_MAX_NAMESPACE_LENGTH} letters; {_REMEDY}")

    def close(self) -> None:
        """lxml requires it of a target."""
