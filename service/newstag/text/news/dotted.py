"""Foreign names, whose parts Chinese joins with a dot."""

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind
from newstag.datatypes.matrix import Bools
from newstag.text.arrays.characters import Codes
from newstag.text.news.lexicon import is_among, members
from newstag.text.news.names import FOREIGN
from newstag.text.news.tokens import Text, Tokens

_DOT = ord("·")


def join_dotted_names(text: Text, tokens: Tokens) -> None:
    """Make 艾琳娜·沃斯科 one token: the dots, and on each side whatever sounds foreign.

    The first token grows, and the others become stop words.
    """
    _join(text.codes, tokens, members(FOREIGN))


@compiled
def _join(codes: Codes, tokens: Tokens, foreign: Bools) -> None:
    starts, ends, kinds = tokens
    first = last = -1
    for dot in range(len(starts) - 1):  # the token before it
        if codes[ends[dot]] != _DOT or starts[dot + 1] != ends[dot] + 1:
            continue
        if not (_is_word(kinds[dot + 1]) and (dot == last or _is_word(kinds[dot]))):
            continue
        if dot != last:
            is_name = False  # and no bullet or heading: 中国·北京
            for side in range(dot, dot + 2):
                is_name |= kinds[side] == Kind.PERSON.value
                is_name |= _sounds_foreign(codes, tokens, foreign, side)
            if not is_name:
                continue
            first = dot
            while first > last + 1 and ends[first - 1] == starts[first]:
                if not _sounds_foreign(codes, tokens, foreign, first - 1):
                    break
                first -= 1
        last = dot + 1
        while last + 1 < len(starts) and ends[last] == starts[last + 1]:
            if not _sounds_foreign(codes, tokens, foreign, last + 1):
                break
            last += 1
        if ends[last] - starts[first] <= MAX_TERM_LENGTH:
            ends[first], kinds[first] = ends[last], Kind.FULL_NAME.value
            for token in range(first + 1, last + 1):
                kinds[token] = Kind.STOP.value


@compiled_step
def _is_word(kind: int) -> bool:
    return Kind.WEAK.value <= kind < Kind.USER.value


@compiled_step
def _sounds_foreign(codes: Codes, tokens: Tokens, foreign: Bools, token: int) -> bool:
    sounds = _is_word(tokens.kinds[token])
    for place in range(tokens.starts[token], tokens.ends[token]):
        sounds &= is_among(foreign, codes[place])
    return sounds
