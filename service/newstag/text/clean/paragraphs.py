"""Lines to the paragraphs that a reader sees."""

from itertools import compress

from newstag.text.clean.patterns import pattern

_WIDEST_WRAP = 130  # characters
_NARROWEST_WRAP = 24  # columns, of which a Chinese character takes two
_FULL = 0.8  # of the widest line
_ENDINGS = frozenset('。！？!?…”」』"）)】.：:；;')
_PAUSES = tuple("，、,")
_ITEM = pattern(r"[\d一二三四五六七八九十]{1,2}[、.．）)](?!\d)|[(（]\w{1,2}[)）]|[•●■*-] ")


def unwrap(lines: list[str]) -> str | None:
    """The text, if it is hard-wrapped, with its lines joined. They have indents, or are blank."""
    if len(lines) < 2 or max(map(len, lines)) > _WIDEST_WRAP:
        return None
    stripped = list(map(str.strip, lines))
    indented = [line[:1].isspace() for line in lines]
    all_indented = all(compress(indented, stripped))
    followed = [
        bool(line and after and (all_indented or not indent) and not _ITEM.match(after))
        for line, after, indent in zip(stripped, stripped[1:], indented[1:], strict=False)
    ] + [False]
    finished = [line[-1:] in _ENDINGS for line in stripped]
    if not any(finished) or all(compress(finished, followed)):
        return None  # a list, or a paragraph on each line
    widths = [_width(line.rstrip()) for line in lines]
    full = max(_FULL * max(widths), _NARROWEST_WRAP)
    broken = [
        follows
        and line[-1] not in _ENDINGS
        and (width >= full or line.endswith(_PAUSES) or "。" in line)
        for line, width, follows in zip(stripped, widths, followed, strict=True)
    ]
    # A single long line without a stop is a heading, unless it has a sentence's punctuation.
    if sum(broken) < 2 and not any(
        "，" in line or "。" in line for line, cut in zip(stripped, broken, strict=True) if cut
    ):
        return None
    # Where paragraphs are marked, a full line goes on even if it happens to end a sentence.
    marked = "" in stripped[1:-1] or (any(indented) and not all_indented)
    parts = []
    for line, width, follows, cut in zip(stripped, widths, followed, broken, strict=True):
        goes_on = cut or (marked and follows and width >= full)
        parts += [line, ("" if line[-1] > "\u2000" else " ") if goes_on else "\n"]
    return "".join(parts)


def _width(line: str) -> int:
    return (len(line) + len(line.encode())) // 2
