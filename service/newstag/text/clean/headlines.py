"""The labels before and after a headline: a site's name, a column's, or the kind of piece."""

from itertools import filterfalse

from newstag.text.clean.patterns import in_either_script, pattern
from newstag.text.clean.wording import any_of

_LONGEST_HEADLINE = 200
_LONGEST_LABEL = 16
_LONGEST_SECTION = 6
_SHORTEST_NAME = 3
_SHORTEST_HEADLINE = 5
_EVIDENCE = 3000  # characters of the body

_MARK = pattern(r"[【\[〖〔<(（|｜丨│︱_:：!！/／—–－»>· -]")
_SEPARATOR = pattern("[_|｜︱/·—–－»>-]")
_OPENING = pattern(r"[【\[〖〔<(（]([^】\]〗〕>)）]{1,16})[】\]〗〕>)）] ?")
_CLOSING = pattern(r"[【\[〖(（]([^【\[〖(（]{1,16})[】\]〗)）]$")
_BAR = pattern(r" ?[|｜丨│︱]+ ?")
_ANY_BAR = pattern("[|｜丨│︱]")
_ANNOUNCED = pattern(r"([^:：!！/／， -]{1,16}+) ?([:：!！/／ -]) ?")
_UNDERSCORE = pattern(r"(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])")  # not the one in max_level
_SUFFIX = pattern(r"(.*[^ |｜︱/·—–－»>-])( ?[|｜︱/·—–－»>-]++ ?)([^，：:？?！!]{1,24})")
_JOINING_MARKS = ("-", "—", "－", "——", "/", "·")
_GENRE = in_either_script(
    rf"(?:(?:{any_of('genres')}|^{any_of('announcements')})[·・\ /]?){{1,3}}+$"
)
_NO_SITE = "(?<![电联路管渔法落全入上]网)"
_OUTLET = in_either_script(rf"(?:{any_of('papers', 'outlets')}|..网){_NO_SITE}$")
_SITE = in_either_script(
    rf"(?:{any_of('papers', 'outlets', 'sites')}){_NO_SITE}(?:[\ (（]*+[a-zA-Z.\ ]++[)）]?)?$"
)
_PAIR = pattern(r"(?=(\w\w))")


def trim_headline(headline: str, body: str) -> str:
    """A label that the body speaks of is a topic, and stays: 【缅甸政变】."""
    if len(headline) > _LONGEST_HEADLINE or not _MARK.search(headline):
        return headline
    body = body[:_EVIDENCE]
    before = after = ""
    if _SEPARATOR.search(headline):
        headline = _without_site(headline, body)
    while split := _split_label(headline):
        label, rest = split
        if topic := _topic(label, body):
            if headline.endswith(rest):
                before += headline.removesuffix(rest).replace(label, topic)
            else:
                after = headline.removeprefix(rest).replace(label, topic) + after
        headline = rest
    return before + headline + after


def _without_site(headline: str, body: str) -> str:
    """标题_某某频道_某某网: once a site's name has gone, its sections follow."""
    parts = [part for part in _UNDERSCORE.split(headline) if len(part) >= _SHORTEST_HEADLINE]
    headline = next(filterfalse(_SITE.search, parts), headline).strip()
    found = False
    while (split := _SUFFIX.fullmatch(headline)) and len(split[1]) >= _SHORTEST_HEADLINE:
        rest, mark, last = split.groups()
        if not (_is_site(rest, mark, last, body) or _is_section(found, mark, last, body)):
            break
        headline, found = rest, True
    return headline


def _is_site(rest: str, mark: str, last: str, body: str) -> bool:
    # Not the headline itself, after a label: 新车抢先看|新车驶入展示中心
    is_name = mark in (" - ", " – ") or len(last) <= max(_LONGEST_SECTION, len(rest))
    if not (is_name and _SITE.search(last)):
        return False
    # Nor a part of it: 中国-东盟中心
    return mark not in _JOINING_MARKS or bool(_OUTLET.search(last)) or not _is_topic(last, body)


def _is_section(before_site: bool, mark: str, last: str, body: str) -> bool:
    if len(last) > _LONGEST_SECTION:
        return False
    if before_site and mark not in _JOINING_MARKS:
        return True
    return (before_site or mark[0] == " ") and not _is_topic(last, body)


def _split_label(headline: str) -> tuple[str, str] | None:
    """A label and the rest. What is no longer than its label is no headline."""
    splits = []
    if label := _OPENING.match(headline):
        splits.append((label[1], headline[label.end() :]))
    if _ANY_BAR.search(headline):
        bars = list(_BAR.finditer(headline))
        splits.append((headline[: bars[0].start()], headline[bars[0].end() :]))
        splits.append((headline[bars[-1].end() :], headline[: bars[-1].start()]))
    if label := _ANNOUNCED.match(headline):
        by_name = label[2] in ":：-" and (_GENRE.search(label[1]) or _OUTLET.search(label[1]))
        if by_name or _GENRE.match(label[1]):
            splits.append((label[1], headline[label.end() :]))
    rest, _, last = headline.rpartition(" ")
    if _GENRE.match(last):
        splits.append((last, rest))
    if label := _CLOSING.search(headline):
        splits.append((label[1], headline[: label.start()].rstrip()))
    return next(
        (
            split
            for split in splits
            if len(split[0]) <= min(_LONGEST_LABEL, len(split[1])) and split[1]
        ),
        None,
    )


def _topic(label: str, body: str) -> str:
    """What stays of a label: 广交会 of 广交会观察, if the body speaks of it."""
    named = _GENRE.sub("", label).strip()
    if _OUTLET.search(named):
        return label if len(named) > _SHORTEST_NAME and body.count(named) > 1 else ""
    if named != label and (len(named) < _SHORTEST_NAME or named not in body) and label not in body:
        return ""
    return (label if label in body else named) if named and _is_topic(named, body) else ""


def _is_topic(label: str, body: str) -> bool:
    """Whether the body has half of its pairs of characters. With no body, in doubt it stays."""
    pairs = _PAIR.findall(label)
    return not body or 2 * sum(pair in body for pair in pairs) >= max(len(pairs), 1)
