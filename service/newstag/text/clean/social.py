"""Emoticons, user names and the other marks of a social network's post."""

from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import in_either_script, pattern

# At the start of a line, a longer word in brackets is a heading.
_EMOTICON = pattern(r"\[(?:(?<=[^\n]\[)[^\W\d_]{1,8}|[a-z]{2,8}|[^\W\d_]{1,3}|[a-z]*+\d{2,3})\]")
_REPEATED_EMOTICON = pattern(r"(【\w{1,4}】|/[\u4e00-\u9fff]{1,3})\1++")
_FACE = pattern(
    r"[oO\u0370-\u0fff\u30a0-\u30ff\uff66-\uff9f]?[(（](?=[^()（）]{0,8}[ω▽∀Дд´ﾟ•_^≧∩ಠ])"
    r"(?![^()（）]{0,14}(?:[a-zA-Z]{2}|[0-9]|[a-zA-Z][_^]))[^()（）\n\u4e00-\u9fff]{1,14}+[)）]"
    r"[oO\u0370-\u0fff\u30a0-\u30ff\uff66-\uff9f]{0,3}"
    r"|(?<![a-zA-Z\d:])(?:[oO]rz|OTZ|Q[AW]Q|T[AT_]T|h{3,}+|e+m{2,}+|:[a-z_]{3,20}+:)(?![a-zA-Z\d])"
)
_REPLY = in_either_script(r"(?:回[复覆]|//|转发|via)\ ?@[\w·-]{1,30}+\ ?[:：]?")
# Chinese goes on after a name without a space, so a long one is a sentence.
_MENTION = pattern(
    r"@(?<![a-zA-Z\d_.]@)(?:[a-zA-Z\d_-]{1,30}+|[\w·-]{1,12}+)"
    r"(?<!表示|回应|回應)(?=[\s:：@)）]|$)"
)
_BUTTON = in_either_script(
    r"""转发微博|O?网页链接|(?:展开|收起)全文[cd]?|分享(?:图片|视频)(?!\w)
    |(?<![^\s。！？])L?\w{1,20}的(?:微博|秒拍)视频(?!\S)
    |来自\ ?[\w\ ]{1,20}(?:客户端|weibo\.com)$"""
)
_BUTTON_HINT = in_either_script(r"[博链全享拍端w](?<=微博|页链|[开起]全|分享|秒拍|户端|\ w)")
_FACE_HINT = pattern("[a-zA-Zω▽∀Дд´ﾟ•_^≧∩ಠ]")
_CUE = cue(r"[\[［@]")
_LONGEST_POST = 400  # characters


def may_be_social(body: str, lines: Lines) -> bool:
    return bool(lines.found & _CUE) or len(body) <= _LONGEST_POST


def drop_social_marks(text: str) -> str:
    if "[" in text or "［" in text:
        text = _EMOTICON.sub(" ", text.replace("［", "[").replace("］", "]"))
    if "@" in text:
        text = _REPLY.sub(" ", text)
    return text


def trim_post(body: str) -> str:
    """In a headline these are part of the wording: @考生 请查收."""
    if "@" in body:
        body = _MENTION.sub(" ", body)
    if len(body) > _LONGEST_POST:
        return body
    if "【" in body or "/" in body:
        body = _REPEATED_EMOTICON.sub(" ", body)
    if _BUTTON_HINT.search(body):
        body = _BUTTON.sub(" ", body)
    return _FACE.sub(" ", body) if _FACE_HINT.search(body) else body
