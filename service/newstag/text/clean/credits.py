"""Bylines, datelines, editors' credits and sources. In doubt, the text stays."""

import re

from newstag.text.arrays.characters import HAN_RANGE
from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import in_either_script, pattern

# Part of the fingerprint's definition, so not the list that finds names, which may grow.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈"
    "钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵覃武钱戴严莫孔汤康易乔赖文"
    "施洪辛柯庄温季俞章鲁葛伍申尤毕聂焦邢岳齐梅殷倪翟颜庞樊兰纪舒屈项祝阮蓝闵席童骆霍娄詹关苗凌靳柳盛甄欧裴"
    "宁涂卓耿虞柴祁缪单鲍华穆萧傅阎佟邬房游滕蒙池岑喻牛符卫窦戚解冉郁饶瞿古迟姬甘景费卜冷褚栾简连谷管牟艾朴"
)
_OPEN, _CLOSE = r"(（【\[〔［", r")）】\]〕］"
_HAN = f"[{HAN_RANGE}]"
_GAPS, _COLONS = " \t\u3000\xa0", ":：|｜丨/／"
_GAP = f"[{_GAPS}]"
_COLON = rf"{_GAP}{{0,3}}[{_COLONS}]"
_WORDS = r"[^\n。！？!?]"  # the rest of a credit is no sentence
_LIST = r"[^\n。！？!?，,]"  # nor a clause
_NAME = rf"{_HAN}{{2,4}}"
_DIGIT = r"[\d一二三四五六七八九十]"
_REPORTERS = "记者|通讯员|实习生|特派员|评论员"
_REPORTER = f"(?:{_REPORTERS})"
_ROLES = f"""{_REPORTERS}|编辑|责编|主编|美编|小编|作者|来源|出处|供稿|供图|撰文|撰稿|执笔|摄影|摄像
    |编译|校对|审核|审校|审定|监制|值班主任|题图|签发|排版|出品|制图|图文|文/图|图/文"""
_ROLE = rf"(?:{_ROLES}|[终初复一二三]审(?=.{{1,4}}(?:\s|$)))"
_QUALIFIER = """(?:责任|值班|执行|本文|本期|文章|稿件|图片|资料|数据|信息|内容|新闻
    |视频|实习|见习|特约|首席|本报|本刊|本台|本站|网站|文字|流程|栏目|原文|核稿|摄影|总)"""
_LABEL = rf"""(?:{_QUALIFIER}{{0,2}}{_ROLE}(?:{_COLON}|{_GAP}(?={_NAME}(?:\s|$|[{_CLOSE}])))
    |责任编辑(?={_NAME}(?:\s|$|[{_CLOSE}]))
    |(?:文字?|图片?|视频|整理|策划|统筹|发布时间|发布日期|更新时间){_COLON})"""
# A reporter with a name: 记者 拉巴次仁 or 记者张某, but not 记者遇袭.
_BYLINE = rf"""{_REPORTER}(?:{_COLON}|{_GAP}{{1,3}}(?:[a-zA-Z]|{_HAN}{{1,4}}(?!{_HAN}))
    |(?<=[报网社视线约派习]记者){_HAN}{{2,3}}(?!{_HAN})
    |{_GAP}{{0,3}}(?:[{SURNAMES}]|{_LIST}{{2,12}}(?:报道|报导|摄)\W?$))"""
_ENGLISH_NAME = r"[A-Z][\w.'-]{0,20}"
# For cues: every label and byline has one of these.
_LABEL_WORDS = f"{_ROLES} | [文字图片频理划筹间期审][{_GAPS}{_COLONS}] | [/／][文图摄] | by"

# The forms of a credit. One counts only if what it names is not prose.
_CREDIT = in_either_script(
    rf"""[{_OPEN}■□▲●◎\-—*]{{0,2}}{_GAP}?(?:
        {_LABEL}{_LIST}*+
      | {_LIST}{{0,14}}?{_BYLINE}{_LIST}{{0,30}}+
      | {_LIST}{{2,20}}[/／][文图摄]
      | \d{{4}}[-/年]\d\d?[-/月]\d\d?日?[\d\ :：]{{0,10}}{_LIST}{{0,12}}{_LABEL}{_LIST}*+
      | (?i:(?:(?:reporting|editing|written|edited|photos?)\ )?by)\ {_ENGLISH_NAME}
        (?:[\ ,;|]+(?:{_ENGLISH_NAME}|and|in|by|editing)){{1,12}}+[{_CLOSE}]?
      | (?i:editors?|sources?|authors?|reporters?|photos?|credit){_COLON}{_WORDS}*+
      | 新华社发
    )"""
)
_BRACKETED_CREDIT = in_either_script(
    rf"""{_BYLINE}|^.{_REPORTER}(?![会招、])|(?<!{_HAN}){_LABEL}|[/／][文图摄].$|[报网]文[/／]
    |(?:日电|报道|报导|供图|\ 摄|[报网]讯|[报网社日]消息).$|消息[】\]]"""
)
_CREDIT_WORDS = in_either_script(
    f"{_QUALIFIER}?{_ROLE}|报道|报导|综合|等|{_DIGIT}+月{_DIGIT}+日|(?i:editing|reporting)\\ by"
)
# A word of grammar, a long stretch that is not a body's name, or English in lower case.
_PROSE = in_either_script(
    rf"""[的了吗呢么你您我是]|请问|如何|\b[a-z]+\ [a-z]+\b
    |(?<!{_HAN})(?!(?:[{SURNAMES}]{_HAN}{{1,2}}){{3,8}}(?!{_HAN})){_HAN}{{8,}}+
     (?<![报网社台刊闻院馆心部局室会司学所端号信体团摄站线坛])"""
)
# These are a site's own words, whatever follows them.
_FURNITURE = in_either_script(
    rf"""[{_OPEN}]?(?:
        (?:原标题|本文来源|本文转载自|本文转自|转载自|本文来自{_COLON})[^\n]*+
      | (?:[\[\]\d\ ]*+[上下]一页(?![^\W\d上下责])|第\d+页[:：]|返回搜狐|点击(?:进入|上方)|长按识别
          |(?:扫码|扫描|欢迎)(?=.*关注)(?=.*(?:公众号|微信|微博|二维码|我们))){_WORDS}*+
      | (?:分享到|纠错)\W*+
    )"""
)
_LINE_CUE = cue(
    f"""{_LABEL_WORDS} | tor|source|author|reporter|photo|cred | 新华社发 | 原标题|转载自|本文转自
    |本文来自|[上下]一页|页[:：]|返回搜狐|点击|长按识别|关注|分享到|纠错"""
)
_BRACKETED_FURNITURE = in_either_script(
    r""".(?:(?i:完|End|Reuters|AP|AFP|Xinhua|资料图片?).$
    |原标题|(?:本文)?作者(?:[为系是:：]|单位)|(?i:reporting|editing)\ by)"""
)
_BRACKETS = pattern(rf"[{_OPEN}](?:完|[^\n{_OPEN}{_CLOSE}]{{2,80}}+)[{_CLOSE}]")
_BRACKETED_CUES = cue(f"[{_OPEN}]") | cue(
    rf"""{_LABEL_WORDS} | 日电|报[道导]|\ 摄|[报网]讯|消息
    | [完dspa][{_CLOSE}] | 资料图|原标题"""
)

_OUTLET = """(?:[报刊]|社(?![区会])|网(?![站友民络])|[本总]台
    |之家|在线|客户端|财经|体育|娱乐|科技|(?<=北京)时间)"""
_DATE = rf"\ ?{_DIGIT}{{1,2}}\ ?月\ ?{_DIGIT}{{1,3}}\ ?日\ ?"
_PLACE = rf"[{HAN_RANGE}a-zA-Z·\ ]"
_GONE = "\0"  # where a credit in brackets stood
_PAUSE = rf"(?=[\s:：，{_GONE}{_OPEN}])"
_DATELINE = in_either_script(
    rf"""\n(?:{_GAP}|{_GONE})*+(?:
        {_PLACE}{{1,12}}?{_OUTLET}(?:
            {_PLACE}{{0,10}}?{_DATE}(?:专?电|讯|消息)(?![影视力子动信话商器池网台脑竞梯价称])
          | 讯(?![息问号]) | (?<=新华社|中新社)专?电(?![视台影话]) | (?:专?电|消息){_PAUSE}
          | {_HAN}{{2,3}}(?<![通腾资视审简电喜])讯{_PAUSE})
      | (?:新华|中新|人民)[社网]{_PLACE}{{0,10}}?{_DATE}专?电
      | {_PLACE}{{2,22}}?{_DATE}(?:专?电|讯){_PAUSE}
    )[\ :：，{_GONE}]*+
    (?:{_REPORTER}\ ?{_NAME}(?:(?:[\ 、]{_NAME}){{0,3}}\ ?(?:报道|报导)[\ :：，]*+|\ )
      |[(（](?:{_NAME}\ ?){{1,3}}[)）][\ :：]*+)?"""
)
_LEAD = in_either_script(rf"\n{_LIST}{{0,8}}?{_REPORTER}{_LIST}{{2,14}}?(?:报道|报导)[\ :：]++")

# The patterns above are only tried on text with one of these. Unlike cues, they decide results.
_HINT = pattern(
    "[:：|｜丨/／者员員生完导導道电電图圖摄攝编編源稿题題页頁转轉自击擊注码碼校审審监監社讯訊息错yEAXR]"
)
_DATELINE_HINT = in_either_script(
    r"[讯息电\ :：](?:(?<=讯)|(?<=消息|[日社专]电)|(?<=[日社专]\ 电|报[道导][\ :：]))"
)
_LEAD_HINT = in_either_script(r"报[道导][\ :：]")
_LAST_STOP = pattern(".*[。！？”](?=.)")
_LONGEST = 90
_HEAD = 120  # characters in which a dateline can start


def drop_credit_lines(lines: Lines) -> None:
    """Take out lines that are credits, and credits after a line's last sentence."""
    lines.texts = list(map(str.rstrip, lines.texts))
    lines.rewrite(_LINE_CUE, _without_credits)


def drop_inline_credits(lines: Lines) -> Lines:
    """Take out credits in brackets, and the agency's dateline."""
    texts = lines.texts.copy()
    for place in lines.having(_BRACKETED_CUES):
        texts[place] = _BRACKETS.sub(_unless_credit, texts[place])
    text = "\n".join(texts).lstrip()
    head = written = "\n" + text[:_HEAD]
    if _DATELINE_HINT.search(head):
        head = _DATELINE.sub("\n", head)
        head = _LEAD.sub("\n", head) if _LEAD_HINT.search(head) else head
    if head == written and texts == lines.texts:
        return lines
    return Lines((head[1:] + text[_HEAD:]).replace(_GONE, ""))


def without_last_credits(paragraph: str) -> str:
    stop = _LAST_STOP.match(paragraph, len(paragraph) - _LONGEST)
    if stop and _is_credit(paragraph[stop.end() :].strip()):
        return paragraph[: stop.end()]
    return paragraph


def _without_credits(line: str) -> str | None:
    if line[-1:] in "。！？”" or not _HINT.search(line, len(line) - _LONGEST):
        return line
    is_credit = len(line) <= _LONGEST and _is_credit(line.strip())
    return None if is_credit else without_last_credits(line)


def _is_credit(text: str) -> bool:
    return bool((_CREDIT.fullmatch(text) and not is_prose(text)) or _FURNITURE.fullmatch(text))


def _unless_credit(brackets: re.Match[str]) -> str:
    text = brackets[0]
    is_credit = _HINT.search(text) and (
        _BRACKETED_FURNITURE.match(text) or (_BRACKETED_CREDIT.search(text) and not is_prose(text))
    )
    return _GONE if is_credit else text


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text) and _PROSE.search(_CREDIT_WORDS.sub(" ", text)))
