"""The terms of the `paper` profile: jieba's words of the body, as they are written."""

import re
import warnings
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind
from newstag.text.arrays.characters import decode, fold_codes
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.spans import Hasher, positions
from newstag.text.arrays.table import Hashes
from newstag.text.lists.wordlists import Entry, own_stopwords
from newstag.text.news.addresses import blank_addresses
from newstag.text.news.dictionary import UserDictionary
from newstag.text.tally import Occurrences

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba's own escape sequences, and its pkg_resources
    import jieba
    import jieba.posseg

# jieba cuts each run of these characters by itself, in time that is quadratic in its length.
_CLAUSE = re.compile(r"[\u4e00-\u9fd5a-zA-Z0-9+#&._]{1,200}|.", re.S)
_CACHED_CLAUSES = 4096
# Guessing at unknown words takes milliseconds for each character that jieba's model has not seen.
_MOST_RARE_CHARACTERS = 3000
_HAN = re.compile(r"[\u4e00-\u9fd5]")


class PaperProfile:
    """`stopwords` replace our list, so that the paper's own can be used alone."""

    def __init__(self, entries: list[Entry], stopwords: list[str] | None) -> None:
        self._own_list = stopwords is None
        self._stopwords = frozenset(own_stopwords() if stopwords is None else stopwords)
        self._tagger = _new_tagger() if entries else _shared_tagger()
        self._dictionary = UserDictionary(entries, self._teach) if entries else None
        self._cut = lru_cache(_CACHED_CLAUSES)(self._cut_clause)

    def fold(self, text: str) -> str:
        return text

    def look_up(self, terms: Hashes) -> None:
        return None

    def find(self, joined: JoinedArticles) -> Occurrences:
        codes = joined.codes.copy()
        blank_addresses(codes, fold_codes(codes))
        codes[positions(joined.starts, joined.body_starts)] = ord("\n")
        text, hasher = decode(codes), Hasher(codes)

        articles = pairwise([*joined.starts.tolist(), len(text)])
        tokens = [token for start, end in articles for token in self._tokens(text[start:end])]
        bounds = np.cumsum([0] + [length for length, _ in tokens])
        nouns = np.array([is_noun for _, is_noun in tokens], dtype=np.bool_)
        if self._dictionary:
            merged, entries = self._dictionary.join(bounds, hasher)
            nouns, bounds = nouns[np.searchsorted(bounds, merged[:-1])], merged
            for token in np.flatnonzero(entries >= 0).tolist():
                nouns[token] = (self._dictionary.entries[entries[token]].tag or "n")[0] == "n"

        spans = pairwise(bounds.tolist())
        kept = np.array([self._is_term(text[start:end]) for start, end in spans], dtype=np.bool_)
        starts, ends = bounds[:-1][kept], bounds[1:][kept]
        kinds = np.where(nouns[kept], Kind.NOUN, Kind.OTHER).astype(np.uint8)
        rows = joined.rows(starts)
        unused = np.zeros_like(kinds)
        return Occurrences(rows, starts, ends, hasher(starts, ends), kinds, unused, unused)

    def _tokens(self, text: str) -> list[tuple[int, bool]]:
        """Each token's length, and whether it is a noun."""
        known = jieba.posseg.char_state_tab_P
        rare = sum(character not in known for character in _HAN.findall(text))
        guess = rare <= _MOST_RARE_CHARACTERS
        return [token for clause in _CLAUSE.findall(text) for token in self._cut(clause, guess)]

    def _cut_clause(self, clause: str, guess: bool) -> list[tuple[int, bool]]:
        words = self._tagger.cut(clause, HMM=guess)
        return [(len(word), tag.startswith("n")) for word, tag in words]

    def _is_term(self, word: str) -> bool:
        is_stopword = (word.lower() if self._own_list else word) in self._stopwords
        return not is_stopword and len(word) <= MAX_TERM_LENGTH and any(map(str.isalpha, word))

    def _teach(self, entry: Entry) -> None:
        self._tagger.tokenizer.add_word(*entry)


def _new_tagger() -> Any:
    # Left to itself, jieba logs to stderr and keeps a cache file in the temporary folder.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return jieba.posseg.POSTokenizer(tokenizer)


_shared_tagger = cache(_new_tagger)
