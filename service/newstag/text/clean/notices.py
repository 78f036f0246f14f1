"""Copyright lines and disclaimers."""

from newstag.text.clean.credits import is_prose, without_last_credits
from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import in_either_script, pattern

_START = r"^\W{0,3}"
_SELF = """(?:本(?:[文网站报刊版]|平台|作品|内容|公众号)|[该此]文|以上内容
    |原创|稿件|[来源][自源]于?网络)"""
# News can say these too, so they must open the sentence, or it must speak of the article itself.
_TERMS = r"""(?:[未非]经.{0,16}(?:不得|禁止|严禁|请勿|谢绝).{0,8}(?:转载|复制|摘编)
    |(?:禁止|严禁|请勿|谢绝)转载|版权[均都]?归.{0,12}所有|侵权.{0,10}删除|转载[须需])"""
_NOTICE = in_either_script(
    rf"""(?:(?:版权|免责|作者|本网|本站|法律)声明|{_START}版权)[:：)）】\]]
    |{_START}(?:特别|郑重|重要)?声明[:：)）】\]].*{_SELF}
    |{_START}(?i:©|copyright\ (?:©|\(c\)|\d))|(?i:all\ rights\ reserved)
    |版权所有(?![者人权方])
    |转载请|版权[均都]?归原作者|[如若]有?侵权|文责自负|不构成.{{0,4}}投资建议|不代表本(?:网|站|报|刊|平台)
    |{_START}{_TERMS}|{_SELF}.*{_TERMS}|{_TERMS}.*{_SELF}"""
)
_CREDIT = in_either_script(
    rf"{_START}(?:责任|本文|文章)?(?:编辑|责编|来源|作者)[:：][^！？!?]{{0,24}}$"
)
_REPORTED = in_either_script("[“「][^”」]{6}|表示|认为|指出|要求|规定|明确|法院|判决")
# The patterns above are only tried on a sentence with one of these.
_HINTS = (
    "声明|聲明|版[权權]|侵[权權]|转载|轉載|文[责責]|未[经經]|非[经經]|不[构構代]|©|ight|IGHT"
    "|[辑輯编編源者][:：]"
)
_HINT, _CUE = pattern(_HINTS), cue(_HINTS)
_SENTENCE = pattern("[^。！？]+[。！？]*[”」]?")
_LONGEST = 300


def drop_notices(lines: Lines) -> None:
    """Take notices off both ends. The last paragraph keeps the sentences before its notice."""
    if not (lines.found & _CUE and lines.texts):
        return
    while (start := _notice_start(lines, -1)) == 0 and len(lines.texts) > 1:
        lines.put(-1, None)
    while len(lines.texts) > 1 and _notice_start(lines, 0) == 0:
        lines.put(0, None)
    if start:
        lines.put(-1, without_last_credits(lines.texts[-1][:start]))


def _notice_start(lines: Lines, place: int) -> int | None:
    """Where the first sentence of a notice is, if the paragraph ends soon after it."""
    if lines.cues[place] & _CUE:
        earliest = len(lines.texts[place]) - _LONGEST
        for sentence in _SENTENCE.finditer(lines.texts[place], earliest - 1):
            text = sentence[0].strip()
            is_whole = sentence.start() >= earliest
            if is_whole and _HINT.search(text) and _is_notice(text):
                return sentence.start()
    return None


def _is_notice(sentence: str) -> bool:
    if _CREDIT.match(sentence) and not is_prose(sentence):
        return True  # with a sentence's punctuation, it is only a credit at either end
    return bool(_NOTICE.search(sentence)) and not _REPORTED.search(sentence)
