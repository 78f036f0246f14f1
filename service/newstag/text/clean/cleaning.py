"""An article as it arrived, to the text that a reader would call the article."""

import unicodedata

import xxhash

from newstag.datatypes.article import Article, Cleaned
from newstag.text.clean.credits import drop_credit_lines, drop_inline_credits
from newstag.text.clean.cues import Lines, cue
from newstag.text.clean.markup import strip_markup
from newstag.text.clean.notices import drop_notices
from newstag.text.clean.pages import read_page
from newstag.text.clean.paragraphs import unwrap
from newstag.text.clean.patterns import pattern

_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u20e3\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
)
_BREAKS = "\x0b\x0c\r\x85\u2028\u2029\ue40c"  # U+E40C ends a paragraph in Sogou's dumps
_COMPOSED = "\u0300-\u036f\ufb00-\ufb06"  # loose accents, and ligatures
_ODD = pattern(f"[{_INVISIBLE}{_BREAKS}{_COMPOSED}]")
_INVISIBLES = pattern(f"[{_INVISIBLE}][{_INVISIBLE}]*")  # faster to scan for than []+
_BREAK = pattern(f"[{_BREAKS}]")
_ACCENTED = pattern(f"[a-zA-Z]?[{_COMPOSED}]{{1,3}}")
_SPACES = pattern("  +")
_SPACES_CUE = cue("[\t\xa0\u3000] | [ ][ ]")
_INDENTED = "[。！？!?”…][\u3000][\u3000]"
_INLINE_INDENT = pattern(f"\u3000\u3000(?<={_INDENTED})")
_ODD_CUE = cue(f"[{_INVISIBLE}{_BREAKS}{_COMPOSED}] | {_INDENTED}")


def fingerprint(cleaned: Cleaned) -> bytes:
    return xxhash.xxh3_128_digest(f"{cleaned.title}\n{cleaned.body}".encode("utf-16-le"))


def clean(article: Article) -> Cleaned:
    return clean_with_lines(article)[0]


def clean_with_lines(article: Article) -> tuple[Cleaned, Lines | None]:
    """Also the lines of the body, if there is one, which save trimming a scan."""
    headline, text = read_page(article.content)
    title = " ".join(visible(_without_markup(article.title or headline)).split())
    if not article.content:
        return Cleaned(title, ""), None
    lines = _paragraphs(_without_markup(text or article.content))
    # Many sites repeat the headline above the text, where it would pass for the first paragraph.
    if len(lines.texts) > 1 and lines.texts[0] == title:
        lines.put(0, None)
    return Cleaned(title, "\n".join(lines.texts)), lines


def _without_markup(text: str) -> str:
    if "<" in text:
        text = text.encode(errors="ignore").decode()  # the parser takes no lone surrogate
    return strip_markup(text)


def visible(text: str) -> str:
    """Without invisible characters, and with `\\n` for every kind of line break."""
    if not _ODD.search(text):
        return text
    text = _INVISIBLES.sub("", text).replace("\r\n", "\n").replace("\ue40c", "\n\u3000")
    text = _BREAK.sub("\n", text)
    if not _ODD.search(text):
        return text
    return _ACCENTED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _paragraphs(text: str) -> Lines:
    # The breaks of Windows and of HTML's blocks are too common to take the slow way.
    has_breaks = "\r" in text or "\u2029" in text
    lines = Lines(text.replace("\r\n", "\n").replace("\u2029", "\n") if has_breaks else text)
    if lines.found & _ODD_CUE:
        lines = Lines(_INLINE_INDENT.sub("\n\u3000", visible(text)))
    drop_credit_lines(lines)
    if (unwrapped := unwrap(lines.texts)) is not None:
        lines = Lines(unwrapped)
    lines = drop_inline_credits(lines)
    lines.strip()
    drop_notices(lines)
    lines.rewrite(_SPACES_CUE, _single_spaces)
    return lines


def _single_spaces(text: str) -> str:
    text = text.replace("\t", " ").replace("\xa0", " ").replace("\u3000", " ")
    return _SPACES.sub(" ", text)
