"""The article in a whole web page."""

import re
from collections import Counter

from newstag.text.clean.markup import FORMATTING_TAGS
from newstag.text.clean.patterns import pattern

_PAGE = pattern(
    r"(?:[\s\ufeff]|<\?xml[^<>]*+>|<!--.*?-->|<(?:meta|link)\s[^<>]*+>)*+"
    r"<(?:!doctype\s++html|html|head|body)[\s>]",
    re.I | re.S,
)
_UNSEEN = pattern(r"<(?:!--.*?(?:-->|\Z)|(script|style)[\s>].*?(?:</\1\s*+>|\Z))", re.I | re.S)
_FORMATTED = pattern(rf"<({FORMATTING_TAGS})[\s/][^<>]*+>", re.I | re.A)
# Some tools wrap a fragment in a bare <html><body>.
_OWN_HEADING = pattern(r"<(?:title|h1|meta)[\s>]", re.I)
_LEAST_LINKS = 5
_UNTIL_LOADED = pattern(r"visibility: ?hidden|opacity: ?0(?![.\d])")  # as WeChat's articles are
# Parsing and extracting take time that is quadratic in the depth of tags, and in their attributes.
_MOST_TAGS = 20_000
_DEEPEST = 300
_CROWDED_TAG = pattern(
    r"<[a-zA-Z][^\s/<>]*+"
    r"""(?:[\s/]*+[^\s/<>=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+){200}"""
)
_NESTING_TAG = pattern(
    r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|option|[bh]r|img|input|meta|link|area)[\s/>])"
    r"([a-z][^\s/<>]*+)(?![^<>]*+(?<=/)>)"
)
_HEADLINES = "title,h1,meta[property='og:title'],meta[name='ArticleTitle']"
_MOST_HEADLINES = 20
_LONGEST_HEADLINE = 200
_EVIDENCE = 3000  # characters of the body
_SENTENCE = pattern(r"。|，.{12}|[a-z]{2}[.!?](?: |$)")
_COST_OF_OTHER_LINES = 12  # characters of prose


def read_page(content: str) -> tuple[str, str]:
    """A page's headline, and its prose if it has any. Both are empty for anything but a page."""
    if "<" not in content or not _PAGE.match(content):
        return "", ""
    source = _UNSEEN.sub("", content)
    if not (_OWN_HEADING.search(source) or source.count("href=") >= _LEAST_LINKS):
        return "", ""
    if _is_too_tangled(source):
        return "", ""
    from resiliparse.extract.html2text import extract_plain_text  # few feeds ever need it
    from resiliparse.parse.html import HTMLTree

    source = _UNTIL_LOADED.sub("", _FORMATTED.sub(r"<\1>", source))
    tree = HTMLTree.parse(source.encode(errors="ignore").decode())
    nodes = tree.document.query_selector_all(_HEADLINES) if tree.document else []
    headlines = [
        " ".join((node.getattr("content") or node.text or "").split())
        for node in nodes[:_MOST_HEADLINES]
    ]
    text = extract_plain_text(
        tree, main_content=True, list_bullets=False, alt_texts=False, comments=False
    )
    body = _prose(
        [line for line in map(str.strip, text.split("\n")) if line and line not in headlines]
    )
    return _best_headline(headlines, body[:_EVIDENCE]), body


def _is_too_tangled(source: str) -> bool:
    if source.count("<") > _MOST_TAGS or _CROWDED_TAG.search(source):
        return True
    unclosed: Counter[str] = Counter()
    depth = 0
    for closes, name in _NESTING_TAG.findall(source.lower()):
        step = -min(unclosed[name], 1) if closes else 1
        unclosed[name] += step
        depth += step
        if depth > _DEEPEST:
            return True
    return False


def _prose(lines: list[str]) -> str:
    """The stretch that is richest in sentences. The library leaves menus and links around it."""
    best, span = 0, slice(0)
    first = total = 0
    for place, line in enumerate(lines):
        total += len(line) if _SENTENCE.search(line) else -_COST_OF_OTHER_LINES
        if total > best:
            best, span = total, slice(first, place + 1)
        elif total <= 0:
            first, total = place + 1, 0
    return "\n\n".join(lines[span])


def _best_headline(headlines: list[str], body: str) -> str:
    """Any of them may be the site's name, or end in it. The body tells which is the article's."""

    def fit(headline: str) -> float:
        pairs = [headline[place : place + 2] for place in range(len(headline) - 1)]
        return sum(pair in body for pair in pairs) - len(headline) / _LONGEST_HEADLINE * bool(body)

    usable = [headline for headline in headlines if 0 < len(headline) < _LONGEST_HEADLINE]
    return max(usable, key=fit, default="")
