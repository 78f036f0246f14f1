"""Styles, scripts and light markup that were left in a text when its tags were taken out."""

import re
import string

from newstag.text.clean.cues import cue
from newstag.text.clean.patterns import pattern

_GONE = "\0"
_BLOCK = pattern(r"\{[^{}。]*+\}")
_CODE = pattern(r"""[a-zA-Z"']{2} ?[:=(]|[;\0]|^\{\s*+\}""")
_DEEPEST = 4
_HEAD = string.ascii_letters + string.digits + string.punctuation + " "  # a selector or signature
_PROPERTY = """(?:font|line|text|margin|padding|border|background|mso|letter|word|white|vertical
    |color|width|height|display|float|overflow)"""
_STATEMENT = pattern(
    rf"""(?<![\w-])(?:
        (?:style=["']?)?(?i:{_PROPERTY})[a-zA-Z-]{{0,24}}+\ ?:[^;\n。，]{{1,80}}+;
      | (?:(?:var|let|const)\ [\w$]{{1,40}}+\ ?=|(?:window|document)\.[a-zA-Z_]|\$\()
        [^;\n。]{{1,200}}+;
    )""",
    re.X | re.A,
)
_END_OF_STATEMENT = pattern(r";(?:(?<=[!-~]{2}[a-zA-Z\d\"')];)|(?<=[体宋黑];))")
# What Word leaves above a pasted text.
_WORD_SETTINGS = pattern(r"Normal\s0\s[\s\d.磅]*+(?:(?:false|true|[A-Z]{1,2}-[A-Z]++)\s*+)++")
_ATTRIBUTE = pattern(
    r'\b(?:class|id|src|href|alt|style|align|width|height|target)="[^"\n]*+"(?: ?/?>)?', re.A
)
_COMMENT = pattern(r"/\*[^*\n]{0,80}+\*/")
_PICTURE = pattern(r"!\[[^\[\]\n]*+\]\([^()\s]*+\)|\[(img|em)\][^\[\]\n]*+\[/\1\]")
_LINK = pattern(r"\[([^\[\]\n]*+)\]\((?:https?:|/|#)[^()\s]*+\)")
_BULLETIN_TAG = pattern(r"\[/?(?:[biu]|url|color|size|font|align|quote)(?:=[^\[\]\n]*+)?\]")
CODE_CUE = cue(r"""[{;] | =" | /* | normal | ]( | \[/""")


def drop_code(text: str) -> str:
    if "{" in text:
        text = _drop_blocks(text)
    if _END_OF_STATEMENT.search(text):
        text = _STATEMENT.sub(" ", text)
    if '="' in text:
        text = _ATTRIBUTE.sub(" ", text)
    if "*" in text:
        text = _COMMENT.sub("", text)
    if "Normal" in text:
        text = _WORD_SETTINGS.sub("", text)
    if "](" in text or "[/" in text:
        text = _BULLETIN_TAG.sub("", _LINK.sub(r"\1", _PICTURE.sub("", text)))
    return text


def _drop_blocks(text: str) -> str:
    for _ in range(_DEEPEST):
        text = _BLOCK.sub(lambda block: _GONE if _is_code(block[0]) else block[0], text)
    *before_blocks, rest = text.split(_GONE)
    return "\n".join([*map(_without_head, before_blocks), rest])


def _is_code(block: str) -> bool:
    mostly_ascii = len(block.encode()) < 2 * len(block)
    return mostly_ascii and bool(_CODE.search(block))


def _without_head(text: str) -> str:
    kept = len(text.rstrip(_HEAD))
    return text[: max(kept, text.rfind(". ", kept) + 1)]  # an English sentence stays
