"""Authors, crews and the paper's own name, above and below an article."""

from newstag.text.arrays.characters import HAN_RANGE
from newstag.text.clean.credits import SURNAMES
from newstag.text.clean.patterns import in_either_script, pattern
from newstag.text.clean.wording import any_of

_HAN = f"[{HAN_RANGE}]"
_ROLE = any_of("roles")
_NAMES = pattern(
    rf"(?:[{SURNAMES}]{_HAN}{{1,2}}){{1,6}}|[{SURNAMES}]|(?:欧阳|司马|上官|诸葛){_HAN}{{2}}"
)
_OUTLET = rf"""(?:{any_of("papers", "outlets")}|(?:新浪|搜狐|网易|腾讯|凤凰)\w\w)"""
_OUTLET_END = in_either_script(rf"{_OUTLET}|网(?!\w)|报[道导]")
_MARK = "\0"  # for the end of an outlet's name
_NOT_A_NAME = in_either_script(
    rf"""\w{{0,6}}+{_MARK}|{_ROLE}(?<![文图])|(?<!\w)[文图](?!\w)|\d++[年月日]
    |第?\ ?[A-Z]?\d++\ ?[版期]"""
)
# A signature without one of these is a bare name.
_HINT = in_either_script("[报网社台闻刊端媒者员编文图源作采摄审稿授师究任院新搜腾凤|｜丨/／]")
_PUNCTUATION = pattern(r"[\W\d_]")
_FORM = in_either_script(
    rf"""\W?(?:
        \w{{0,4}}?{_ROLE}{{1,3}}\ ?[|｜丨/／][^。，]*+$
      | (?:本文)?作者(?:[为系是]|简介|介绍|单位|[{SURNAMES}]\w{{1,2}}[为系是，])
      | (?<=[(（])[{SURNAMES}]\w{{1,2}}\ \w{{2,24}}(?:教授|研究员|律师|主任|院长)[)）]$
      | (?:案件编号|发于[\d.]{{4}})
    )"""
)
_AFTER_LAST_STOP = pattern(r"[。！？”」] ?([(（【][^()（）。]{2,30}[)）】]|[^。！？”」]{2,20})$")
_DATELINE = in_either_script(
    rf"\w{{0,6}}?{_OUTLET}(?:综合)?\d\d?月\d\d?日(?:报道|消息|讯)[:：\ ，]"
)
_DATELINE_HINT = in_either_script("日(?:报道|消息|讯)")
_LONGEST = 40
_LONGEST_NOTE = 100
_TOP = 3  # lines


def drop_signatures(paragraphs: list[str]) -> list[str]:
    """A text without one whole sentence has no signature: it may be a list of names."""
    if not any("。" in paragraph for paragraph in paragraphs):
        return paragraphs
    kept = [line for line in paragraphs[:_TOP] if not _is_signature(line)] + paragraphs[_TOP:]
    while kept and _is_signature(kept[-1]):
        kept.pop()
    if not kept:
        return paragraphs
    last = kept[-1]
    tail = last[-1] != "。" and _AFTER_LAST_STOP.search(last, len(last) - _LONGEST)
    if tail and _is_signature(tail[1]):
        kept[-1] = last[: tail.start(1)]
    if _DATELINE_HINT.search(kept[0], 0, _LONGEST) and (dateline := _DATELINE.match(kept[0])):
        kept[0] = kept[0][dateline.end() :]
    return kept


def _is_signature(line: str) -> bool:
    if len(line) > _LONGEST_NOTE or (line[-1] in "。！？”」" and "作者" not in line[:5]):
        return False
    has_hint = _HINT.search(line)
    if has_hint and _FORM.match(line):
        return True
    if len(line) > _LONGEST or "，" in line:
        return False
    if has_hint:
        line = _NOT_A_NAME.sub(" ", _OUTLET_END.sub(_MARK, line))
    return all(map(_NAMES.fullmatch, _PUNCTUATION.sub(" ", line).split()))
