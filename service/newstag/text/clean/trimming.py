"""The hashed text, to the text whose terms are counted.

Changing what is hashed would have stored articles counted again. Changing this does not.
"""

from newstag.datatypes.analysis import MAX_ANALYSED_CHARACTERS
from newstag.datatypes.article import Article, Cleaned
from newstag.text.clean.captions import drop_captions
from newstag.text.clean.cleaning import clean_with_lines
from newstag.text.clean.code import CODE_CUE, drop_code
from newstag.text.clean.cues import Lines
from newstag.text.clean.damage import (
    close_gaps,
    drop_garbled,
    may_be_damaged,
    true_characters,
    unescape,
)
from newstag.text.clean.furniture import drop_prompts, drop_related_links
from newstag.text.clean.headlines import trim_headline
from newstag.text.clean.signatures import drop_signatures
from newstag.text.clean.social import drop_social_marks, may_be_social, trim_post
from newstag.text.clean.sources import SOURCE_CUE, drop_sources

_LONGEST_HEADLINE = 50


def clean_and_trim(article: Article) -> tuple[Cleaned, Cleaned]:
    """All of it cleaned, and as much as is analysed trimmed. The two share one scan for cues."""
    cleaned, lines = clean_with_lines(article)
    if len(cleaned.title) + len(cleaned.body) <= MAX_ANALYSED_CHARACTERS:
        return cleaned, trim(cleaned, lines)
    title = cleaned.title[:MAX_ANALYSED_CHARACTERS]
    return cleaned, trim(Cleaned(title, cleaned.body[: MAX_ANALYSED_CHARACTERS - len(title)]))


def trim(cleaned: Cleaned, lines: Lines | None = None) -> Cleaned:
    """`lines` are those of the body, if they are at hand. They are used up."""
    title, body = _repair(cleaned.title), cleaned.body
    if body:
        lines = lines or Lines(body)
        if lines.found & CODE_CUE or may_be_damaged(body, lines):
            body = _repair(body)
    if (title, body) != cleaned:  # paragraphs, tags and credits may only show now
        (title, body), lines = clean_with_lines(Article(title, body))
    printed, body = _trim_body(body, lines) if lines else ("", "")
    title, printed = drop_social_marks(trim_headline(title, body)), trim_headline(printed, body)
    return Cleaned(title, f"{printed}\n{body}" if printed and printed != title else body)


def _trim_body(body: str, lines: Lines) -> tuple[str, str]:
    """The headline as it was printed, labels and all, if the body opens with it; and the rest."""
    if may_be_social(body, lines) and (plain := trim_post(drop_social_marks(body))) != body:
        lines = Lines(plain)
    lines.strip()
    for step in (drop_related_links, drop_prompts, drop_captions):
        if lines.texts:
            step(lines)
    paragraphs = drop_signatures(lines.texts)
    printed = paragraphs.pop(0) if len(paragraphs) > 1 and _is_headline(paragraphs[0]) else ""
    body = "\n".join(filter(None, paragraphs))
    return printed, drop_sources(body) if lines.found & SOURCE_CUE else body


def _repair(text: str) -> str:
    return text and close_gaps(true_characters(drop_code(drop_garbled(unescape(text)))))


def _is_headline(line: str) -> bool:
    return len(line) <= _LONGEST_HEADLINE and "。" not in line
