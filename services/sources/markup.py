"""Marked-up text as plain text that means the same: 10<sup>9</sup> is `10^9`, and C<sub>max</sub> is `C_max`."""

import html
import html.entities
import re

from lxml import etree
from lxml.etree import _Element as Element

from services.sources.records import BadFile, BadRecord

# While text is being put together, control characters stand round raised and lowered parts.
_UP, _DOWN, _END = "\x01", "\x02", "\x03"
_SCRIPT = re.compile("([\x01\x02])([^\x01\x02\x03]*)\x03")
_SIMPLE = re.compile(r"[-−–+]?[^\W_]+")
_SPACES = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_BLOCKS = {"p", "title", "label", "list-item", "break", "br", "caption", "def", "term", "disp-formula"}
# A formula's second spelling, and pictures.
_UNREAD = {"annotation", "annotation-xml", "graphic", "inline-graphic", "object-id"}
_FORMULAS = {
    "msup": f"{{}}{_UP}{{}}{_END}",
    "msub": f"{{}}{_DOWN}{{}}{_END}",
    "msubsup": f"{{}}{_DOWN}{{}}{_END}{_UP}{{}}{_END}",
    "munderover": f"{{}}{_DOWN}{{}}{_END}{_UP}{{}}{_END}",
    "mroot": "√({}, {})",
    "mfrac": "({})/({})",
}
# Only tags that publishers use, since "<" also means "less than".
_TAG = re.compile(
    r"<(/?)(?:jats:)?(sup|sub|inf|h[1-6]|title|p|br|sec|div|li|ul|i|b|u|em|strong|italic|bold|sc|span|a)"
    r"(?:\s+[\w:-]+=\"[^\"<>]*\")*\s?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[0-9a-f]{2,5}|[a-z][a-z0-9]{1,30});", re.IGNORECASE)


def xml_parser(encoding: str | None = None) -> etree.XMLParser:
    """A parser that opens no DTD, file or address that a document names."""
    return etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )


def parse_xml(data: bytes, encoding: str) -> Element:
    try:
        return etree.fromstring(data, xml_parser(encoding))
    except etree.XMLSyntaxError as error:
        raise BadFile(f"it is not whole, well-formed XML ({error.msg}); download it again") from error


def from_xml(element: Element | None) -> str:
    if element is None:
        return ""
    text = _scripts(_flatten(element)) if len(element) else element.text or ""
    if "\n" in text or "  " in text or "\t" in text:
        text = _SPACES.sub(" ", text)
    return text.strip()


def has_markup(text: str) -> bool:
    return bool(_TAG.search(text) or _ENTITY.search(text))


def from_html(text: str) -> str:
    """For exports whose fields are plain text with some of the publisher's tags and entities left in."""
    if "<" in text:
        text = _scripts(_TAG.sub(_replace_tag, text))
        text = re.sub(r":\s*\x04|\x04", ":", text)
        text = re.sub(r"(?<=:)\s*\n\s*", " ", re.sub(r" *\n\s*", "\n", text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text.strip()


def _flatten(element: Element) -> str:
    if not isinstance(element.tag, str):
        return _entity(element.text or "")
    name = element.tag.rpartition("}")[2]
    if name in _UNREAD or (name == "tex-math" and element.xpath("../*[local-name()='math']")):
        return ""
    if (form := _FORMULAS.get(name)) and form.count("{}") == len(element):
        return form.format(*(_flatten(child).strip() for child in element))
    if element.tag.endswith("MathML}" + name) and len(element):
        return _formula(element, name)
    text = (element.text or "") + "".join(_flatten(child) + (child.tail or "") for child in element)
    if name in ("sup", "sub"):
        return f"{_UP if name == 'sup' else _DOWN}{text}{_END}"
    if name == "xref" and element.get("ref-type") in ("bibr", "table-fn", "fn") and text[:1].isalnum():
        # A bare citation number would otherwise join the number before it.
        return f"[{text}]"
    return f" {text} " if name in _BLOCKS else text


def _formula(element: Element, name: str) -> str:
    """The white space between a formula's parts is only indentation, but two numbers must not run together."""
    parts = [(element.text or "").strip()]
    for child in element:
        parts += [_flatten(child), (child.tail or "").strip()]
    parts = list(filter(None, parts))
    if name == "mfenced":
        return element.get("open", "(") + element.get("separators", ",")[:1].join(parts) + element.get("close", ")")
    text = ""
    for part in parts:
        apart = name in ("mtable", "mtr") or (text[-1:].isdigit() and part[0].isdigit())
        text += f" {part}" if text and apart else part
    return f"√({text})" if name == "msqrt" else text


def _entity(reference: str) -> str:
    """Named characters such as &nbsp; are declared in a DTD, which is never loaded."""
    character = html.entities.html5.get(reference[1:])
    if character is None:
        raise BadRecord(f"it uses the entity {reference}, and entities are never loaded; write the text in its place")
    return character


def _replace_tag(tag: re.Match[str]) -> str:
    closing, name = tag[1], tag[2].lower()
    if name in ("sup", "sub", "inf"):
        return _END if closing else _UP if name == "sup" else _DOWN
    if name == "title" or name[0] == "h":
        return "\x04 " if closing else "\n"
    return "\n" if name in ("p", "br", "sec", "div", "li", "ul") else ""


def _scripts(text: str) -> str:
    found = True
    while found:
        text, count = _SCRIPT.subn(_script, text)
        found = count > 0
    return text.replace(_UP, "^").replace(_DOWN, "_").replace(_END, "")


def _script(match: re.Match[str]) -> str:
    content = match[2].strip()
    before = match.string[match.start() - 1 : match.start()]
    after = match.string[match.end() : match.end() + 1]
    space = " " if match[2].endswith(" ") else ""
    lowered = match[1] == _DOWN
    # CD8+, 2nd and IC50 are written on the line by everyone.
    if (
        not any(map(str.isalnum, content))
        or (before.isdigit() and content in ("st", "nd", "rd", "th"))
        or (lowered and before.isalpha() and content.isdigit() and not after.isdigit())
    ):
        return match[2]
    bare = _SIMPLE.fullmatch(content) and (space or not after.isalnum())
    return ("_" if lowered else "^") + (content if bare else f"({content})") + space
