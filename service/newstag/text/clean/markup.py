"""HTML and entities to plain text."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from selectolax.lexbor import LexborHTMLParser

from newstag.text.clean.patterns import pattern

_BLOCKS = (
    "address,article,blockquote,br,caption,center,dd,div,dl,dt,figcaption,figure,h1,h2,h3,h4,h5,"
    "h6,header,hr,li,main,ol,p,pre,section,table,tr,ul"
)
_UNREAD = (
    "aside,button,footer,head,iframe,nav,noscript,object,rp,rt,script,select,style,svg,template,"
    "textarea,title,video,[hidden],[style*='display:none' i],[style*='display: none' i]"
)
_OTHERS = (
    "a,abbr,audio,b,big,body,cite,code,col,del,em,embed,font,form,html,i,img,input,ins,label,link,"
    "mark,meta,nobr,option,s,small,source,span,strike,strong,sub,sup,tbody,td,th,thead,u,wbr"
)
# The parser reopens every distinct unclosed one in each later block; bare ones are all alike.
FORMATTING_TAGS = "a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u"
_FORMATTING = pattern(FORMATTING_TAGS)
_UNREAD_NAMES = frozenset(_UNREAD.split(","))
_KNOWN = frozenset(f"{_BLOCKS},{_UNREAD},{_OTHERS}".split(","))
_NAME = r"[a-z][a-z0-9:_.-]{0,40}+"
_VALUE = r"""\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+)"""
_CLOSING = pattern(rf"</({_NAME})\s*+>", re.I | re.A)
_ATTRIBUTE = pattern(r"""^[^\s=]*+\s*+[^\s=]*+\s*+=|=\s*+["']""")  # not `a<b and c=d then e>f`
_ANGLE = pattern(
    rf"""<(?:
        (?P<hidden> !--.*?(?:-->|\Z) | (?P<raw>script|style)(?=[\s>])[^<>]*+(?<!/)>
                    .*?(?:</(?P=raw)\s*>|\Z)
                  | (?:!doctype|!\[(?:end)?if|\?xml|\?php)[^<>]*+>)
      | /?(?P<name>{_NAME}) (?P<rest>(?:[\s,;"']*+[@:]?{_NAME}(?:{_VALUE})?+){{0,64}}+) [\s;"'/]*+>
      | (?P<sloppy>{_NAME}) \s++ (?:{_NAME}=|[^\s<>=]++=["']) [^<>]*+>
      | (?P<cut>{_NAME}\s++{_NAME}=["'][^<>\n]*+\Z)
    )?""",
    re.I | re.A | re.S | re.X,
)
# The parser's time is quadratic in the depth of unclosed tags, so it gets this many at a time.
_TAGS_AT_ONCE = 2000
_BREAK = "\u2029"
_SOFT_BREAK = pattern(  # white space with a newline in it, between Chinese characters
    r"[ \t\r\n](?<=[^\x00-\u2000].)(?:(?<=\n)|[ \t\r]*+\n)[ \t\r\n]*+(?=[^\x00-\u2000])", re.S
)
_ENTITY = pattern(
    r"""&(?:amp;)*(
        nbsp|[lr][ds]quo(?!r;)|quot(?![ae])|hellip|[mn]dash|middot|[lg]t(?=\d)  # even in mid-word
        |\#[0-9]{1,7}|\#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30}
    )(;?)""",
    re.I | re.X,
)
_WIDE_ENTITY = pattern("＆＃?[ａ-ｚ０-９]{2,8}；?")
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def strip_markup(text: str) -> str:
    """What a browser would show, a line for each block. A `<` that starts no tag is text."""
    if "<" in text:
        text = _render(text.replace("<![CDATA[", "").replace("]]>", ""))
    if "＆" in text:
        text = _WIDE_ENTITY.sub(lambda match: match[0].translate(_NARROW), text)
    if "&" in text:
        was_escaped = "&lt;" in text
        text = _ENTITY.sub(_decode, text.replace("&nbsp;", " "))
        if was_escaped and (_CLOSING.search(text) or "<br" in text or "<img " in text):
            text = _render(text)
    return text


def _decode(entity: re.Match[str]) -> str:
    name, semicolon = entity.groups()
    if name[0] == "#":
        return html.unescape(f"&{name};")
    if name.lower() == "nbsp":
        return " "
    character = html5.get(f"{name};")
    # Not an entity after all: AT&T, or the name of a parameter in a URL.
    if character is None or (not semicolon and entity.string.startswith("=", entity.end())):
        return f"&{name}{semicolon}"
    return character


def _render(text: str) -> str:
    parts = list(_parts(text))
    return "".join(map(_visible_text, parts)) if parts else text


def _parts(text: str) -> Iterator[str]:
    """The text as HTML, with every bare `<` escaped; nothing if it has no tag."""
    closed = {name.lower() for name in _CLOSING.findall(text)}
    part: list[str] = []
    tags = done = 0
    for angle in _ANGLE.finditer(text):
        part.append(text[done : angle.start()])
        done = angle.end()
        tag = _as_tag(angle, closed, in_html=tags > 0)
        part.append(angle[0].replace("<", "&lt;") if tag is None else tag)
        if tag is not None:
            tags += 1
            if tags % _TAGS_AT_ONCE == 0:
                yield "".join(part)
                part = []
    if tags:
        yield "".join(part) + text[done:]


def _as_tag(angle: re.Match[str], closed: set[str], in_html: bool) -> str | None:
    """What to give the parser for a tag, or None if it is text."""
    if angle["hidden"] or angle["cut"]:
        # In plain text, a comment or script that never ends is only being mentioned.
        return "" if in_html or angle["cut"] or angle[0].endswith(">") else None
    name, rest = (angle["name"] or angle["sloppy"] or "").lower(), angle["rest"]
    attributes = angle["sloppy"] or (rest and _ATTRIBUTE.search(rest))
    if not (name in closed or attributes or (name in _KNOWN and not rest)):
        return None
    if name in _UNREAD_NAMES and (name not in closed or angle[0].endswith("/>")):
        # Left open, it would hide the rest of the article.
        return "" if in_html or attributes else None
    return f"<{name}>" if angle["sloppy"] or (rest and _FORMATTING.fullmatch(name)) else angle[0]


def _visible_text(source: str) -> str:
    tree = LexborHTMLParser(source)
    for node in reversed(tree.css(_UNREAD)):
        node.decompose()
    if tree.body is None:
        return ""
    for node in tree.css("td,th"):
        node.insert_after(" ")
    blocks = tree.css(_BLOCKS)
    for node in blocks:
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    text = tree.body.text()
    if not blocks or tree.css_first("pre"):
        return text
    return _SOFT_BREAK.sub("", text).replace("\r", " ").replace("\n", " ")
