"""An analyzer that follows the user's word lists."""

from collections.abc import Callable, Sequence
from itertools import compress
from pathlib import Path
from threading import Lock
from typing import Any

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.article import Article
from newstag.settings import TaggingSettings
from newstag.text.analyzer import Analyzer, Profile
from newstag.text.lists.spelling import fold_all
from newstag.text.lists.synonyms import read_synonyms
from newstag.text.lists.watched import Content, WatchedList
from newstag.text.lists.wordlists import Entry, read_stopwords, read_user_dict


class ReloadingAnalyzer:
    """Each call works with one version of the lists, and may come from any thread."""

    def __init__(self, settings: TaggingSettings) -> None:
        self._profile_name = settings.profile
        self._lists: list[WatchedList[Any]] = []
        self._user_dict = self._watch("--user-dict", settings.user_dict, read_user_dict)
        self._stopwords = self._watch("--stopwords", settings.stopwords, read_stopwords)
        self._synonyms = self._watch("--synonyms", settings.synonyms, read_synonyms)
        self._reloading = Lock()
        self._build()

    @property
    def list_digests(self) -> dict[str, str]:
        """A digest of what each given list says, by its flag: `--stopwords`."""
        self._current()
        return dict(self._digests)

    def analyze(self, articles: Sequence[Article], most_entries: int | None = None) -> Analysis:
        return self._current().analyze(articles, most_entries)

    def fold(self, term: str) -> str:
        """What a term is counted as."""
        return self._current().fold(term)

    def is_stopword(self, term: str) -> bool:
        """Whether the user's --stopwords lists this folded term."""
        return term in self._folded_stopwords

    def _watch(
        self, flag: str, path: Path | None, read: Callable[[Path], Content]
    ) -> WatchedList[Content] | None:
        if path is None:
            return None
        self._lists.append(watched := WatchedList(flag, path, read))
        return watched

    def _current(self) -> Analyzer:
        # While one thread rebuilds, the others go on with the lists as they were.
        if self._reloading.acquire(blocking=False):
            try:
                if sum(watched.refresh() for watched in self._lists):
                    self._build()
            finally:
                self._reloading.release()
        return self._analyzer

    def _build(self) -> None:
        entries = self._user_dict.content if self._user_dict else []
        stopwords = self._stopwords.content if self._stopwords else None
        synonyms = self._synonyms.content if self._synonyms else {}
        names = [Entry(name, None, None) for name in synonyms]
        if stopwords:
            stopped, keys = set(fold_all(stopwords)), fold_all(synonyms.values())
            stopwords = [*stopwords, *compress(synonyms, map(stopped.__contains__, keys))]
        profile = _profile(self._profile_name, names + entries, stopwords)
        self._analyzer = Analyzer(profile, synonyms)
        self._folded_stopwords = frozenset(fold_all(stopwords or [], profile.fold))
        self._digests = {watched.flag: watched.digest for watched in self._lists}


def _profile(name: str, entries: list[Entry], stopwords: list[str] | None) -> Profile:
    # Each profile loads dictionaries that the other has no use for.
    if name == "paper":
        from newstag.text.paper import PaperProfile

        return PaperProfile(entries, stopwords)
    from newstag.text.news.profile import NewsProfile

    return NewsProfile(entries, stopwords or [])
