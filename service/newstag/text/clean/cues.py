"""Which rules can apply to which lines of a text, found in one pass over it.

A rule's cue is some words, of which a line must have one for the rule to change it. Cues only save
time: one that is too wide does no harm, and a test looks for those that are too narrow.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled_step, compiled_with_lock
from newstag.text.arrays.characters import encode, tables

_Units = NDArray[np.uint16]
_Bits = NDArray[np.uint32]

_UNITS = 1 << 16  # of UTF-16
_SPACES = (0x20, 0x3000)
_NEWLINE, _FIRST_HAN, _LAST_HAN = 0x0A, 0x4E00, 0x9FFF
_OPENING = 1  # the node of the trie at which opening words start
_PIECE = re.compile(r"\[((?:\\.|[^]\\])+)]|\\(.)|(\S)")
_MEMBERS = re.compile(r"\\?(.)(?:-(.))?", re.S)
_declared: list[tuple[str, str]] = []


def cue(anywhere: str = "", *, opening: str = "") -> int:
    """A bit that stands for some words, written as a verbose pattern with only `|` and `[]`.

    They match in either script and case. Those of `opening` count only up to the line's first
    Chinese character. The spaces of an indent count for nothing.
    """
    _declared.append((anywhere, opening))
    _trie.cache_clear()
    return 1 << len(_declared) - 1


class Lines:
    """The lines of a text, with the cues of each. `found` has the cues of all."""

    def __init__(self, text: str) -> None:
        self.texts = text.split("\n")
        cues = np.empty(len(self.texts), np.uint32)
        units = np.frombuffer(f"{text}\n".encode("utf-16", "surrogatepass"), np.uint16)
        self.found = _scan(units, cues, *_trie())
        self.cues: list[int] = cues.tolist()

    def having(self, cues: int) -> list[int]:
        """The places of the lines that have all of these cues, the last first."""
        if self.found & cues != cues:
            return []
        return [place for place, own in enumerate(self.cues) if own & cues == cues][::-1]

    def rewrite(self, cues: int, rule: Callable[[str], str | None]) -> None:
        """Put what the rule gives in place of each line that has all of these cues."""
        for place in self.having(cues):
            self.put(place, rule(self.texts[place]))

    def put(self, place: int, text: str | None) -> None:
        """None takes the line out."""
        if text is None:
            del self.texts[place], self.cues[place]
        elif text is not self.texts[place]:
            if not self.texts[place].startswith(text):  # cutting off its end adds no cue
                self.cues[place] = Lines(text).found
                self.found |= self.cues[place]
            self.texts[place] = text

    def put_all(self, texts: list[str]) -> None:
        new = Lines("\n".join(texts))
        self.texts, self.cues, self.found = texts, new.cues[: len(texts)], new.found

    def strip(self) -> None:
        """Leave no blank line, and no space around the others."""
        self.texts = list(map(str.strip, self.texts))
        if not all(self.texts):
            self.cues = list(compress(self.cues, self.texts))
            self.texts = list(filter(None, self.texts))


def _words(source: str) -> Iterator[list[str]]:
    """Each alternative, as the characters that can stand at each of its places."""
    word: list[str] = []
    for members, escaped, plain in _PIECE.findall(f"{source}|"):
        if plain != "|":
            ranges = (range(ord(a), ord(b or a) + 1) for a, b in _MEMBERS.findall(members))
            word.append(escaped or plain or "".join(chr(code) for own in ranges for code in own))
        elif word:
            yield word
            word = []


@cache
def _trie() -> tuple[_Bits, _Units, _Units, _Bits]:
    """By character, its own cues and its number; by node, its children and the cues that end there.

    A character's number is also the node of the words that start with it. 0 is no number or node.
    """
    folded, classes = tables()
    plain = np.where(classes[folded[:_UNITS]] > 0, folded[:_UNITS], np.arange(_UNITS))
    alone = np.zeros(len(folded), np.uint32)
    words: list[tuple[tuple[int, ...], int]] = []
    for number, (anywhere, opening) in enumerate(_declared):
        for word in [*_words(anywhere), *(["\n", *word] for word in _words(opening))]:
            if len(word) == 1:
                alone[encode(word[0])] |= 1 << number
            else:
                spellings = product(*(plain[encode(place)].tolist() for place in word))
                words += [(spelling, 1 << number) for spelling in spellings]

    used = list(dict.fromkeys([_NEWLINE, *(code for word, _ in words for code in word)]))
    numbers = np.zeros(len(folded), np.uint16)
    numbers[used] = np.arange(len(used)) + _OPENING
    most = len(used) + 1 + sum(len(word) - 1 for word, _ in words)
    children, ends = np.zeros((most, len(used) + 1), np.uint16), np.zeros(most, np.uint32)
    last = len(used)
    for spelling, bit in words:
        node = numbers[spelling[0]]
        for code in spelling[1:]:
            if not children[node, numbers[code]]:
                children[node, numbers[code]] = last = last + 1
            node = children[node, numbers[code]]
        ends[node] |= bit
    numbers[_NEWLINE] = 0  # ends every word
    return alone[:_UNITS] | alone[plain], numbers[plain], children, ends


@compiled_with_lock
def _scan(
    units: _Units, cues: _Bits, alone: _Bits, numbers: _Units, children: _Units, ends: _Bits
) -> int:
    """Fills in each line's cues. The units start with a byte order mark, and end in a newline."""
    found = own = line = before = 0
    in_indent = in_opening = True
    for place in range(1, len(units)):
        unit = units[place]
        if in_opening:
            if in_indent and unit in _SPACES:
                continue
            own |= _follow(_OPENING, place, units, numbers, children, ends)
            in_indent, in_opening = False, not _FIRST_HAN <= unit <= _LAST_HAN
        own |= alone[unit] | _follow(before, place, units, numbers, children, ends)
        before = numbers[unit]
        if unit == _NEWLINE:
            cues[line] = own
            found, own, line = found | own, 0, line + 1
            in_indent = in_opening = True
    return found


@compiled_step
def _follow(
    node: int, place: int, units: _Units, numbers: _Units, children: _Units, ends: _Bits
) -> int:
    """The cues of the words that go on from a node as the text does from a place."""
    cues, child = 0, children[node, numbers[units[place]]]
    while child:
        cues |= ends[child]
        place += 1
        child = children[child, numbers[units[place]]]
    return cues
