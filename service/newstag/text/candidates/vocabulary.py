"""What two dictionaries and our own lists say about a word.

jieba's dictionary is from 2012. cutword's adds the words up to 2024, and a second opinion on each
part of speech: either one alone takes many verbs for nouns, and many nouns for names.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Floats
from newstag.text.arrays.characters import Bytes, Codes, encode
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Hashes, Table, group, hash_set
from newstag.text.arrays.wordfiles import Lines, package_file, read_dictionary
from newstag.text.candidates.endings import by_ending, last_two
from newstag.text.news.lexicon import among
from newstag.text.news.names import ALL_SURNAMES, FOREIGN, GIVEN_NAMES

# A noun is generic from these counts on, unless it is a listed subject.
_COMMON_IN_JIEBA, _COMMON_IN_CUTWORD = 1500, 200
_JIEBA_WORDS, _CUTWORD_WORDS = 60e6, 33e6  # in the texts that they were counted on
_LEAST_COUNT, _LISTED_COUNT = 0.5, 50  # of any word, and of a name or a subject that we list
_FREE_CHARACTER = 3000  # with this count in jieba, a character that is no noun is a word of its own
_POPULAR_SHARE = 0.003  # of the characters in given names
_STEPS = 8  # of a stored logarithm, to 1
_CODES = 0xA001  # up to the last common Chinese character, and one for all the others
_LISTS = {
    "verbs": Form.VERB,
    "generic": Form.GENERIC,
    "offices": Form.OFFICE,
    "topics": Form.NOUN,
    "things": Form.THING,
    "subjects": Form.SUBJECT,
    "names": Form.NAME,
    "people": Form.PERSON,
    "grammar": Form.NONE,
}

_ABSENT, _OTHER, _MODIFIER, _VERB, _NOUN, _NAME, _ACTION, _PERSON, _ADVERB = range(9)
_JIEBA_TAGS = {
    _MODIFIER: "a ad ag b s f",
    _VERB: "l v vd vg vi vq",
    _NOUN: "n ng g j",
    _NAME: "ns nt nz",
    _ACTION: "an vn",
    _PERSON: "nr nrfg nrt",
    _ADVERB: "d df dg i m mq t z",
}
_CUTWORD_TAGS = {_MODIFIER: "jj va", _VERB: "vv", _NOUN: "nn", _NAME: "nr"}
# A row for each of jieba's opinions, and a column for each of cutword's.
_AGREED = """
             absent   other    modifier verb     noun     name
    absent   NONE     NONE     MODIFIER VERB     NOUN     NAME
    other    NONE     NONE     NONE     NONE     ACTION   NAME
    modifier MODIFIER MODIFIER MODIFIER MODIFIER ACTION   NAME
    verb     VERB     VERB     VERB     VERB     ACTION   NAME
    noun     ACTION   ACTION   ACTION   VERB     NOUN     NAME
    name     NAME     ACTION   NOUN     VERB     NOUN     NAME
    action   VERB     VERB     ACTION   VERB     NOUN     NAME
    person   PERSON   ACTION   ACTION   VERB     NOUN     PERSON
    adverb   NONE     NONE     NONE     NONE     MODIFIER MODIFIER
"""
_PLACES_AND_BODIES = "省市县区镇州岛河江山湖部行院会委局学社团队办"

Places = NDArray[np.int32]


class Facts(NamedTuple):
    forms: Forms  # NONE for an unknown word
    log_p: Floats  # of meeting the word in running text
    is_recent: Bools  # cutword's dictionary or a list of ours has it
    is_listed: Bools  # a list of ours has it


class _Dictionary(NamedTuple):
    counts: NDArray[np.float32]
    tags: Bytes
    sizes: Bytes
    endings: Codes


class Vocabulary:
    def __init__(self) -> None:
        self._name_characters = np.full((2, _CODES), 0.1)
        unknown = np.array([Form.NONE, _rarity(np.zeros(1, np.float32))[0], 0, 0], dtype=np.uint8)
        self._facts = Table(*self._read_facts(), missing=unknown.view(np.uint32).item())
        shares = self._name_characters / self._name_characters.sum(1, keepdims=True)
        shares[1, encode(GIVEN_NAMES)] = shares[1, encode(GIVEN_NAMES)].clip(min=_POPULAR_SHARE)
        self.surname_log_p, self.given_name_log_p = np.log(shares)  # by character
        self.body_endings = hash_set(hash_words(_listed("bodies")))
        self.particles = "".join(word for word in _listed("grammar") if len(word) == 1)

    def look_up(self, hashes: Hashes) -> Facts:
        return _unpacked(self._facts.get(hashes).view(np.uint8))

    def _read_facts(self) -> tuple[Hashes, NDArray[np.uint32]]:
        """Each word, and its facts in four bytes that one look-up fetches."""
        old_words, old = self._read("jieba", ["dict.txt"], _JIEBA_TAGS)
        new_words, new = self._read("cutword", ["unionwords.txt", "dict.txt"], _CUTWORD_TAGS)
        listed = [hash_words(_listed(name)) for name in _LISTS]
        hashes, (old_places, new_places, *listed_places) = _union(old_words, new_words, *listed)
        del old_words, new_words
        old, new = _spread(old, old_places, len(hashes)), _spread(new, new_places, len(hashes))

        facts = np.zeros((len(hashes), 4), dtype=np.uint8)
        forms, rarity, is_recent, is_listed = facts.T
        forms[:], is_recent[:] = _agreed_forms(old, new), new.tags != _ABSENT
        for form, places in zip(_LISTS.values(), listed_places, strict=True):
            forms[places], is_recent[places], is_listed[places] = form, True, True
        new.counts[new.sizes == 1] = 0  # cutword counts a character in every word that has it
        counts = np.maximum(old.counts, new.counts * (_JIEBA_WORDS / _CUTWORD_WORDS))
        vouched_for = (is_listed > 0) & (forms >= Form.THING)
        rarity[:] = _rarity(np.maximum(counts, np.float32(_LISTED_COUNT) * vouched_for))
        return hashes, facts.view(np.uint32).ravel()

    def _read(
        self, package: str, names: list[str], tags: dict[int, str]
    ) -> tuple[Hashes, _Dictionary]:
        meanings = {tag: meaning for meaning, some in tags.items() for tag in some.split()}
        numbers = np.array(list(meanings.values()), dtype=np.uint8)
        table = Table(hash_words(list(meanings)), numbers, missing=_OTHER)

        def parts() -> Iterator[tuple[NDArray[np.generic], ...]]:
            for name in names:
                for lines in read_dictionary(package_file(package, name)):
                    found = table.get(lines.tags)
                    self._count_name_characters(lines, found == meanings["nr"])
                    _doubt_persons(lines, found)
                    sizes = (lines.ends - lines.starts).astype(np.uint8)
                    counts = lines.counts.astype(np.float32)
                    endings = last_two(lines.codes, lines.ends)
                    # Half of cutword's list of long words is turns of phrase that it hardly met.
                    kept = (counts > 1) | (sizes < 4) | (found == _NAME) | (name == "dict.txt")
                    yield tuple(
                        column[kept] for column in (lines.words, counts, found, sizes, endings)
                    )

        words, *columns = map(np.concatenate, zip(*parts(), strict=True))
        return words, _Dictionary._make(columns)

    def _count_name_characters(self, lines: Lines, is_name: Bools) -> None:
        starts = lines.starts[is_name & (lines.ends - lines.starts == 3)]
        starts = starts[among(ALL_SURNAMES, lines.codes[starts])]
        starts = starts[~among("村镇乡县市区路街庄寺桥湾沟某氏家", lines.codes[starts + 2])]
        surnames, given_names = self._name_characters
        np.add.at(surnames, lines.codes[starts], 1)
        given = lines.codes[np.append(starts + 1, starts + 2)]
        np.add.at(given_names, given[given < _CODES - 1], 1)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


@compiled
def _unpacked(packed: Bytes) -> Facts:
    size = len(packed) // 4
    forms, log_p = np.empty(size, np.uint8), np.empty(size, np.float64)
    is_recent, is_listed = np.empty(size, np.bool_), np.empty(size, np.bool_)
    for word in range(size):
        forms[word], log_p[word] = packed[4 * word], packed[4 * word + 1] / -_STEPS
        is_recent[word], is_listed[word] = packed[4 * word + 2], packed[4 * word + 3]
    return Facts(forms, log_p, is_recent, is_listed)


def _doubt_persons(lines: Lines, tags: Bytes) -> None:
    """jieba also takes 家里人 and 小儿子 for names."""
    (persons,) = (tags == _PERSON).nonzero()
    starts, ends = lines.starts.take(persons), lines.ends.take(persons)
    first, last = lines.codes.take(starts), lines.codes.take(ends - 1)
    chinese = among(ALL_SURNAMES, first) & (ends - starts <= 3) & ~among("人子者们家银", last)
    foreign = among(FOREIGN, first) & among(FOREIGN, last)
    tags[persons] = np.where(chinese, _PERSON, np.where(foreign, _NAME, _NOUN))


def _union(*lists: Hashes) -> tuple[Hashes, list[Places]]:
    """The distinct words, and for each list the places of its words among them."""
    hashes = np.concatenate(lists)
    places, firsts = group(hashes)
    bounds = np.cumsum([len(words) for words in lists[:-1]])
    return hashes.take(firsts), np.split(places.astype(np.int32), bounds)


def _spread(dictionary: _Dictionary, places: Places, size: int) -> _Dictionary:
    """With each word at its place among the words of both dictionaries."""
    sources = np.full(size, -1)
    sources[places] = np.arange(len(places))
    return _Dictionary._make(column.take(sources) * (sources >= 0) for column in dictionary)


def _agreed_forms(old: _Dictionary, new: _Dictionary) -> Forms:
    rows = [line.split()[1:] for line in _AGREED.strip().splitlines()[1:]]
    agreed = np.array([[Form[name] for name in row] for row in rows], dtype=np.uint8)
    forms = agreed[old.tags, new.tags]
    endings, sizes = np.maximum(old.endings, new.endings), np.maximum(old.sizes, new.sizes)

    is_proper = among(_PLACES_AND_BODIES, endings & np.uint32(0xFFFF)) & (sizes > 2)
    forms[is_proper & (old.tags == _NAME) & (new.tags != _VERB)] = Form.NAME
    common = (old.counts >= _COMMON_IN_JIEBA) | (new.counts >= _COMMON_IN_CUTWORD)
    forms[common & (forms == Form.ACTION) & (old.tags == _VERB)] = Form.VERB
    forms[common & ((forms == Form.NOUN) | (forms == Form.ACTION))] = Form.GENERIC
    is_family = (sizes == 2) & (endings & np.uint32(0xFFFF) == ord("家"))
    forms[is_family & among(ALL_SURNAMES, endings >> np.uint32(16))] = Form.GENERIC  # 李家
    (nouns,) = (forms >= Form.ACTION).nonzero()
    forms[nouns] = by_ending(forms[nouns], endings[nouns], sizes[nouns])

    (single,) = (sizes == 1).nonzero()
    tags = old.tags[single]
    free = ((tags <= _VERB) | (tags == _ADVERB)) & (old.counts[single] >= _FREE_CHARACTER)
    forms[single] = np.where(free, Form.NONE, np.where(tags == _VERB, Form.VERB, Form.CHARACTER))
    return forms


def _rarity(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """In whole steps, so that sums of logarithms are exact."""
    return np.round(-_STEPS * np.log(np.maximum(counts, _LEAST_COUNT) / _JIEBA_WORDS))


def _listed(name: str) -> list[str]:
    lines = files(__package__).joinpath(f"wordlists/{name}.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]
