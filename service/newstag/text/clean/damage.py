"""What crawlers, PDF readers and OCR do to a text."""

import re
import unicodedata
from itertools import filterfalse

from newstag.text.arrays.characters import HAN_RANGE
from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import pattern

_ESCAPE = pattern(
    r"""(?P<path>(?<![a-zA-Z])[A-Z]:\\[a-zA-Z0-9\\]++)
    | (?P<units>(?:\\++u[0-9a-fA-F]{4})++) | (?P<bytes>(?:\\++x[0-9a-fA-F]{2})++)
    | (?P<line>\\++[nr](?![a-z]{2})|_x000[DA]_)
    | \\++(?:t(?![a-z])|U[0-9a-fA-F]{8})?
    | (?<![a-zA-Z])(?:u3000|xa0|nbsp;?)++""",
    re.X,
)
_SIGNS = r"\\|xa0|_x000|u3000|nbsp"
_SIGN_OF_ESCAPES = pattern(_SIGNS)
_NOT_HEX = pattern(r"[\\ux]")
_LIST = pattern(r"""\[(['"])(.*)['"]\]""", re.S)
_NEXT_ITEM = pattern(r"""['"], ?['"]""")

# Unicode's compatibility forms cover the Kangxi radicals, but not those of simplified script.
_RADICALS = str.maketrans(
    "⺁⺇⺋⺎⺏⺐⺒⺓⺛⺜⺝⺞⺟⺠⺩⺫⺼⻁⻂⻄⻅⻆⻉⻋⻑⻒⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳⾭",
    "厂几卩兀尣尢巳幺旡日月歹母民王目月虎衤西见角贝车長镸长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟青",
)
_LOOKALIKES = "\u2e80-\u2fdf\uf900-\ufaff"
_LOOKALIKE = pattern(f"[{_LOOKALIKES}]")

_GAP = pattern(f" (?:(?<=[{HAN_RANGE}] )|(?=[{HAN_RANGE}])|(?<=\\b\\w )(?=\\w\\b))")
_ONE_BY_ONE = pattern(f"(?<!\\S)(?:[{HAN_RANGE}] ){{3}}[{HAN_RANGE}](?!\\S)")
_HAN_GAP = pattern(f" (?<=[{HAN_RANGE}] )[{HAN_RANGE}，。]")
_LEAST_GAPS = 3
_CHARACTERS_PER_GAP = 7

# Chinese bytes read as Latin-1 or Windows-1252, and UTF-8 read as GBK.
_WESTERN = "\xa1-\xffŒœŠšŸŽžƒˆ˜‚„†‡‰‹›€™"
_BIG5 = "[@-~\xa1-\xff](?:[\xa4-\xb6\xb8-\xc6][@-~\xa1-\xff]){3}"  # a second byte may be ASCII
_GARBLED_LEADS = "\xa4-\xb6\xb8-\xd6\xd8-\xf6\xf8-\xff"
_GARBLED = pattern(f"[{_GARBLED_LEADS}](?:(?<=[\xc0-\xff])[{_WESTERN}]{{4}}|{_BIG5})")
_WESTERN_WORD = pattern(f"(?<![!-~])[!-~]*+[{_WESTERN}][!-~{_WESTERN}]*+")
_CHINESE_IN_UTF8 = re.compile(rb"[\xe4-\xe9][\x80-\xbf]{2}(?:[\xe4-\xe9][\x80-\xbf]{2}){4}")
_PLACEHOLDERS = pattern("(?:锟斤拷|烫烫烫|屯屯屯)+")
_SAMPLE = 60  # characters at either end, in which garbled text shows

_DAMAGE_CUE = cue(rf"""{_SIGNS} | \[['"] | [锟锛銆{_LOOKALIKES}{_GARBLED_LEADS}]""")
_GAP_CUE = cue("[ ]")


def may_be_damaged(text: str, lines: Lines) -> bool:
    """If not, no rule of this file changes it."""
    if lines.found & _DAMAGE_CUE or len(text) <= _SAMPLE:
        return True
    return any(_is_spaced(lines.texts[place]) for place in lines.having(_GAP_CUE))


def unescape(text: str) -> str:
    """Text that was saved as a program prints it: `['\\u3000一段', '二段\\n']`."""
    if text.startswith("[") and (items := _LIST.fullmatch(text)):
        text = _NEXT_ITEM.sub("\n", items[2])
    return _ESCAPE.sub(_unescaped, text) if _SIGN_OF_ESCAPES.search(text) else text


def _unescaped(escape: re.Match[str]) -> str:
    if escape.lastgroup in ("units", "bytes"):
        data = bytes.fromhex(_NOT_HEX.sub("", escape[0]))
        return data.decode("utf-16-be" if escape["units"] else "utf-8", "ignore") or " "
    return escape["path"] or ("\n" if escape["line"] else " ")


def true_characters(text: str) -> str:
    """PDF files often give the radical ⻢ for the character 马."""
    if not _LOOKALIKE.search(text):
        return text
    if len(text.encode("gb2312", "ignore")) >= len(text.encode("big5", "ignore")):
        text = text.replace("⼾", "户")  # the one radical that serves both scripts
    return _LOOKALIKE.sub(
        lambda match: unicodedata.normalize("NFKC", match[0].translate(_RADICALS)), text
    )


def close_gaps(text: str) -> str:
    """OCR, and some layouts, put spaces inside words. Lists of words keep theirs."""
    if text.count(" ") < _LEAST_GAPS:
        return text
    return "\n".join(
        [_GAP.sub("", line) if _is_spaced(line) else line for line in text.split("\n")]
    )


def _is_spaced(line: str) -> bool:
    if (gaps := line.count(" ")) < _LEAST_GAPS or gaps * _CHARACTERS_PER_GAP < len(line):
        return False
    is_prose = "，" in line and "。" in line
    return bool(_ONE_BY_ONE.search(line)) or (
        is_prose and len(_HAN_GAP.findall(line)) * _CHARACTERS_PER_GAP >= len(line)
    )


def drop_garbled(text: str) -> str:
    """Text that was decoded wrongly has lost bytes by now, so it is left out, not guessed at."""
    if "锟" in text:
        text = _PLACEHOLDERS.sub(" ", text)
    if len(text) <= _SAMPLE or "锛" in text or "銆" in text:  # its comma, and its full stop
        text = "\n".join(filterfalse(_is_utf8_as_gbk, text.split("\n")))
    if not (_GARBLED.search(text, 0, _SAMPLE) or _GARBLED.search(text, len(text) - _SAMPLE)):
        return text
    lines = text.split("\n")
    return "\n".join(_WESTERN_WORD.sub(" ", one) if _GARBLED.search(one) else one for one in lines)


def _is_utf8_as_gbk(line: str) -> bool:
    return bool(_CHINESE_IN_UTF8.search(line.encode("gbk", "ignore")))
