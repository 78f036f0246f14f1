"""The lines under pictures."""

import re

from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import in_either_script
from newstag.text.clean.wording import alternatives, any_of, words_of

_WHO = r"[^。，！？()（）\ ]{0,14}"
_OPENING = r"""(?:
    [上下左右本配题组]?图(?:片|[\d一二三四五六七八九十]{1,2})?(?:为|说明?[:：]|\ ?[:：])
  | 图\ ?\d\d?\ (?=[^。]*+$)
  | (?:资料|示意|网络配?)图片?+(?!\w)[:：]?
)"""
_CREDIT = rf"""(?:
    (?:(?:封面|[头题配])?图片?(?:来源于?|来自|[源自据])|[本配]文?图片?均?(?:来自|由))
    [:：\ ]?[^。，()（）]{{1,24}}
  | (?:图片?|摄影?)\ ?[/／|｜丨:：]\ ?[^。，()（）]{{1,16}}
  | (?:{_WHO}\ ){{0,2}}{_WHO}(?:(?<![提])供图|[/／][图摄]|\ [图摄])
  | (?<=[。\ ]){_WHO}(?:(?<![拍统威震])摄|截图|提供)(?!。)
  | (?<=[(（]){_WHO}截图 | 无人机照片
  | [\d年月日]{{4,11}}摄 | (?<=[(（])\w{{1,2}}[^拍]摄
  | (?:资料|示意|效果|网络配?|视频截)图片?|资料照片?|图文无关|图片?与\w{{1,4}}无关
  | {any_of("picture_agencies")}(?:\ Images)?
)"""
_STARTS = in_either_script(rf"_?[(（【]?{_OPENING}")
_ENDS = in_either_script(rf"(?:^|(?<=[。，\ (（/_])){_CREDIT}[\W_]{{0,3}}$")
_HINT = in_either_script("[图摄供照]")
_AGENCIES = words_of("picture_agencies")
_INLINE = in_either_script(
    rf"""[(（。](?:(?<!。)(?=[^)）]{{0,24}}[图摄照])(?:{_OPENING}[^()（）]{{0,40}}+|{_CREDIT})[)）]
    |(?<=。)图为[^。]{{1,60}}+)"""
)
_CUE = cue(f"[图摄] | 提供|照片|资料照 | {alternatives('picture_agencies')}", opening="[_▲△↑]")
_LONGEST = 120
_LONGEST_CREDIT = 32


def drop_captions(lines: Lines) -> None:
    """Where captions are most of the text, as in a picture story, only their credits go."""
    suspects = {
        place: text for place in lines.having(_CUE) if _is_suspect(text := lines.texts[place])
    }
    if not suspects:
        return
    captions = set(filter(_is_caption, suspects.values()))
    tell_the_story = captions and 3 * sum(map(len, captions)) > 2 * sum(map(len, lines.texts))
    for place, text in suspects.items():
        if text in captions:
            lines.put(place, (_without_credit(text) or None) if tell_the_story else None)
        elif "（" in text or "(" in text or "。图为" in text or "。圖為" in text:
            lines.put(place, _INLINE.sub("", text) or None)


def _is_suspect(text: str) -> bool:
    return text[-1] not in "。”」" or "图" in text or "圖" in text or "摄" in text or "攝" in text


def _is_caption(paragraph: str) -> bool:
    if len(paragraph) > _LONGEST:
        return False
    if paragraph[0] == paragraph[-1] == "_":  # in italics, as Markdown writes it
        return True
    if paragraph[0] in "▲△↑" and paragraph[-1] not in "。！？" and len(paragraph) <= _LONGEST / 3:
        return True
    if _STARTS.match(paragraph):
        return True
    # A credit in brackets after a sentence may as well follow a paragraph of the article.
    credit = _last_credit(paragraph)
    return credit is not None and not paragraph.endswith(("。（", "。("), 0, credit.start())


def _last_credit(paragraph: str) -> re.Match[str] | None:
    start = len(paragraph) - _LONGEST_CREDIT
    if _HINT.search(paragraph, start) or paragraph.endswith(_AGENCIES):
        return _ENDS.search(paragraph, start)
    return None


def _without_credit(caption: str) -> str:
    if opening := _STARTS.match(caption):
        caption = caption[opening.end() :]
    credit = _last_credit(caption)
    return caption[: credit.start()] if credit else caption
