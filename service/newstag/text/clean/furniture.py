"""What a page puts among an article's paragraphs: links to others, prompts and buttons."""

from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.patterns import in_either_script, pattern
from newstag.text.clean.wording import alternatives, any_of

_RELATED = rf"""(?:{any_of("related")}|更多\w{{2,10}}(?:报[道导]|文章|新闻)(?=\W*$)
    |(?<=[【\[])相关|Related(?:\ \w++)?(?=:))"""
_HEADING = in_either_script(rf"\W{{0,6}}+{_RELATED}(?:\W*+$|\ ?[:：】\]>》|｜丨\ ]\W{{0,3}}+)")
_RUN_IN = in_either_script(rf"[。！？”」](?=\ ?[【\[(（]?{_RELATED}[:：】\]])")
_HEADING_CUE = cue(opening=f"{alternatives('related')} | 更多|相关|Related")
_BULLET = pattern(r"[《·•●■▶►→>*-]|\d\d?[.、]")
_LONGEST_LINK = 60
_LONGEST_CLAUSE = 20
_LONGEST_ROW = 200  # of links

_BUTTONS = rf"""(?:[\W\d_]*+{any_of("buttons")})++(?:(?!。)[\W\d_])*+$
    |(?:您?的?当前|您[的现]在?的?)位置[:：].{{0,60}}$|首页\ ?[>»].{{0,60}}$"""
_ANY = "[^。！？!?]"
# The first character of every form below, so that other paragraphs fail at once.
_INITIALS = (
    "[抱对您你当该请快欢记别点猛戳长扫识按欲想了获查更详敬喜打下关搜微投爆报新商广转本Y此海觉登]"
)
_PROMPT = rf"""\W{{0,4}}+(?={_INITIALS})(?:
        (?:抱歉，|对不起，)?(?:[您你]的|当前|该)(?:浏览器|设备)
        {_ANY}{{0,8}}(?:不支[持援]|版本[过太]低)
      | [此该本]视频{_ANY}{{0,4}}无法播放
      | 请(?:升级|启用|开启|安装|使用){_ANY}{{0,16}}(?:浏览器|Flash|Script|扫码)
      | 登录后可?(?:发表|参与)?评论 | 海量资讯
      | Your\ browser\ does\ not\ support
      | (?:觉得\w{{2,4}}，)?(?:请|快来?|欢迎|记得|别忘了?)?
        (?:点击|点选|点一?下|点个|猛?戳|长按|扫码|扫一扫|扫描|识别|按赞)(?!{_ANY}{{0,12}}[后时]，)
        {_ANY}{{0,12}}{any_of("prompted")}
      | (?:欲知|想?了解|获取|查看|想看)?(?:更多|详情)
        {_ANY}{{0,16}}(?:(?<![申邀聘宴])请|尽在|[就迎]关注|点击|扫码|看这里)
      | (?:欢迎|敬请|请|记得|喜欢{_ANY}{{0,8}})(?:大家)?
        (?:关注|订阅|转发|点赞|留言|投稿|下载|分享|在评论区)
      | (?:打开|下载|关注|搜索|微信搜索?){_ANY}{{0,14}}(?:(?i:app)|客户端|公众号){_ANY}{{0,6}}
        (?:查看|阅读|获取|了解|看更多|体验|回复|[^\w。，]*+$)
      | (?:投稿|[爆报]料|新闻|商务|广告|转载)(?:邮箱|信箱|热线|合作|微信)[:：]
      | 本[文站网]{_ANY}{{0,4}}(?:首发于|原载|原刊|来自|授权|仅代表)
    ){_ANY}{{0,36}}+(?:[。！？!?]++|$)\ ?"""
_OPENING = in_either_script(rf"{_BUTTONS}|(?:{_PROMPT})++")
_PROMPT_CUE = cue(opening=f"{alternatives('buttons')} | 的当前 | {_INITIALS}")
_LAST_SENTENCE = pattern(r".*[。！？!?][”」]?(?=[^。！？!?”」])")
_LONGEST_PROMPT = 80
_MOST_PROMPTS = 3


def drop_related_links(lines: Lines) -> None:
    last = lines.texts[-1]
    if last[-1] != "。" and (stop := _RUN_IN.search(last, len(last) - _LONGEST_ROW)):
        lines.put_all([*lines.texts[:-1], last[: stop.end()], last[stop.end() :].lstrip()])
    for place in lines.having(_HEADING_CUE):
        if _HEADING.match(lines.texts[place]):
            lines.put_all(_without_links(lines.texts))
            return


def _without_links(paragraphs: list[str]) -> list[str]:
    kept: list[str] = []
    in_list = False
    for place, paragraph in enumerate(paragraphs):
        if heading := _HEADING.match(paragraph):
            rest = paragraph[heading.end() :]
            in_list = not rest or all(map(_is_link, paragraphs[place + 1 : place + 12]))
            if len(rest) > _LONGEST_ROW or "。" in rest:  # background, not a link
                kept.append(rest)
        elif not (in_list and _is_link(paragraph)):
            kept.append(paragraph)
            in_list = False
    return kept


def _is_link(line: str) -> bool:
    is_clause = len(line) <= _LONGEST_CLAUSE and "，" not in line
    is_item = "。" not in line or is_clause or bool(_BULLET.match(line))
    return is_item and len(line) <= _LONGEST_LINK


def drop_prompts(lines: Lines) -> None:
    """Prompts open a short paragraph or the first one, or they close the last."""
    for place in lines.having(_PROMPT_CUE):
        text = lines.texts[place]
        if (len(text) <= _LONGEST_PROMPT or not place) and (prompts := _OPENING.match(text)):
            lines.put(place, text[prompts.end() :] or None)
    if lines.texts:
        lines.put(-1, _before_prompts(lines.texts[-1]))


def _before_prompts(paragraph: str) -> str:
    for _ in range(_MOST_PROMPTS):
        stop = _LAST_SENTENCE.match(paragraph, len(paragraph) - _LONGEST_PROMPT)
        if not (stop and _OPENING.fullmatch(paragraph, stop.end())):
            break
        paragraph = paragraph[: stop.end()]
    return paragraph
