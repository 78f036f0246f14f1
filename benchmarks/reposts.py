"""How many near-copies are grouped, which joins are doubtful, and what the index costs.

python -m benchmarks.reposts DATA_DIR [grouping] [copies] [joins] [cost]

`joins` lists the doubtful joins, to be read. `cost` starts a redis-server.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

import numpy as np
import opencc
from scipy import sparse

from benchmarks.corpora import read_articles, read_records, without_labels
from newstag.datatypes.article import Article
from newstag.datatypes.limits import DEFAULT_REPOST_DAYS, Limits
from newstag.model.reposts import Signed, sign
from newstag.pipeline import Pipeline
from newstag.pipeline.reposts.index import enter
from newstag.settings import Settings
from newstag.store.memory.store import MemoryStore
from newstag.store.redis.store import RedisStore
from newstag.text.arrays.characters import encode
from newstag.text.arrays.spans import Hasher
from newstag.text.arrays.table import Hashes
from newstag.text.clean.cleaning import clean, fingerprint
from tests.support.redis_server import RedisServer

STREAM = "stream-2023"
OTHERS = ("chinanews", "sogou-test", "keywords-hkcnews", "keywords-shence", "netease", "headlines")
SET_ASIDE_FROM = datetime(2023, 11, 2, tzinfo=UTC).timestamp()
WINDOW = DEFAULT_REPOST_DAYS * 86400
BANDS = {"0.8 or more": (0.8, 1.1), "0.6 to 0.8": (0.6, 0.8), "0.3 to 0.6": (0.3, 0.6)}
DOUBTFUL_BELOW = 0.9
BATCH = 500


def signed(articles: Sequence[Article]) -> tuple[list[bytes], dict[int, Signed]]:
    cleaned = list(map(clean, articles))
    fingerprints = list(map(fingerprint, cleaned))
    return fingerprints, {n: (fingerprints[n], one) for n, one in enumerate(sign(cleaned)) if one}


def originals(articles: Sequence[Article], times: Sequence[float] | None = None) -> list[int]:
    """For each article, the row of its original. Without times, all are in one window."""
    fingerprints, own = signed(articles)
    found, store = dict(enumerate(fingerprints)), MemoryStore()
    store.prepare("news", Limits(), 0)
    for now, together in groupby(own, lambda row: times[row] if times else 0):
        rows = list(together)
        entered = enter(store, [own[row] for row in rows], WINDOW, now, {})
        found.update(zip(rows, entered, strict=True))
    firsts = {one: row for row, one in reversed(list(enumerate(fingerprints)))}
    return [firsts[one] for one in found.values()]


def grams(article: Article) -> Hashes:
    """Of the body as it came, but for white space."""
    codes = encode("".join(article.content.split()))
    starts = np.arange(max(len(codes) - 4, 0))
    return np.unique(Hasher(codes)(starts, starts + 5))


def similar_pairs(articles: Sequence[Article]) -> Iterator[tuple[int, int, float]]:
    """Exact Jaccard similarities from 0.3."""
    sets = list(map(grams, articles))
    sizes = np.array(list(map(len, sets)))
    columns = np.unique(np.concatenate(sets), return_inverse=True)[1]
    ones = np.ones(len(columns), np.int32)
    matrix = sparse.csr_matrix((ones, columns, np.append(0, sizes.cumsum())))
    shared = sparse.triu(matrix @ matrix.T, 1).tocoo()
    alike = shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data)
    kept = alike >= 0.3
    return zip(shared.row[kept], shared.col[kept], alike[kept], strict=True)


def stream(folder: Path) -> tuple[list[Article], list[float]]:
    times = [
        datetime.fromisoformat(record["published_at"]).replace(tzinfo=UTC).timestamp()
        for record in read_records(folder, STREAM)
    ]
    articles, order = read_articles(folder, STREAM), np.argsort(times, kind="stable")
    return [articles[row] for row in order], sorted(times)


def grouping(folder: Path) -> None:
    articles, times = stream(folder)
    found = originals(articles, times)
    fingerprints = [fingerprint(clean(one)) for one in articles]
    pairs = [pair for pair in similar_pairs(articles) if times[pair[1]] - times[pair[0]] <= WINDOW]
    print("| Part | Similarity | Pairs | Same `fingerprint` | Same `original` |")
    for part, is_aside in (("first two weeks", False), ("last week", True)):
        for band, (low, high) in BANDS.items():
            own = [
                (a, b)
                for a, b, alike in pairs
                if low <= alike < high and (times[b] >= SET_ASIDE_FROM) == is_aside
            ]
            equal = sum(fingerprints[a] == fingerprints[b] for a, b in own)
            same = sum(found[a] == found[b] for a, b in own)
            print(f"| {part} | {band} | {len(own)} | {equal} | {same} ({same / len(own):.1%}) |")


def copies(folder: Path) -> None:
    articles = stream(folder)[0][-1500:]
    articles = [articles[row] for row in sorted(set(originals(articles)))]
    convert = opencc.OpenCC("s2tw").convert
    edits: dict[str, Callable[[str, str], tuple[str, str]]] = {
        "in traditional script": lambda title, body: (convert(title), convert(body)),
        "no title, one more line": lambda _, body: ("", f"{body}\n更多内容请关注本站的客户端。"),
        "no title, first tenth cut": lambda _, body: ("", body[len(body) // 10 :]),
        "no title, last fifth cut": lambda _, body: ("", body[: len(body) * 4 // 5]),
    }
    for name, edit in edits.items():
        found = originals(articles + [Article(*edit(one.title, one.content)) for one in articles])
        same = np.equal(found[: len(articles)], found[len(articles) :])
        print(f"{name}: {same.mean():.1%} of {len(same):,} copies are joined")


def joins(folder: Path) -> None:
    sets = {STREAM: stream(folder)} | {name: (read_articles(folder, name), []) for name in OTHERS}
    for name, (articles, times) in sets.items():
        found = originals(articles, times)
        pairs = [
            (first, row)
            for row, first in enumerate(found)
            if clean(articles[first]) != clean(articles[row])
        ]
        print(f"{name}: {len(pairs)} joins among {len(articles):,} articles")
        for first, row in pairs:
            one, other = grams(articles[first]), grams(articles[row])
            alike = len(np.intersect1d(one, other)) / len(np.union1d(one, other))
            if alike < DOUBTFUL_BELOW:
                shown = [(articles[n].title or articles[n].content)[:36] for n in (first, row)]
                print(f"  {alike:.2f} {first} {row}", *map(repr, shown))


def cost(folder: Path) -> None:
    articles = without_labels(read_articles(folder, STREAM))
    batches = [articles[start : start + BATCH] for start in range(0, len(articles), BATCH)]
    with (
        RedisServer() as server,
        closing(RedisStore(server.url, "whole")) as whole,
        closing(RedisStore(server.url, "index")) as index,
    ):

        def clocks() -> np.ndarray:
            used = server.call("INFO", "cpu")
            return np.array([time.process_time(), used["used_cpu_user"] + used["used_cpu_sys"]])

        pipeline = Pipeline(Settings(no_fit=True, max_example_mb=0), whole)
        pipeline.enrich(articles[:1])
        index.prepare("news", Limits(), 0)
        of_all, of_index = np.zeros(2), np.zeros(2)
        for batch in batches:
            cleaned = list(map(clean, batch))
            fingerprints, start = list(map(fingerprint, cleaned)), clocks()
            pipeline.enrich(batch)
            between = clocks()
            own = [(a, b) for a, b in zip(fingerprints, sign(cleaned), strict=True) if b]
            enter(index, own, WINDOW, time.time(), {})
            of_all, of_index = of_all + between - start, of_index + clocks() - between

        full, start = server.call("INFO", "memory")["used_memory"], clocks()
        index.prepare("news", Limits(repost_seconds=1e-6), len(articles))
        of_index += clocks() - start
        freed = full - server.call("INFO", "memory")["used_memory"]
    print(f"{freed / len(articles):.0f} bytes of Redis's memory an article")
    for name, part, total in zip(("worker", "Redis"), of_index, of_all, strict=True):
        print(f"{name}: {part / len(articles) * 1e6:.0f} µs an article, {part / total:.0%} of all")


PARTS = {part.__name__: part for part in (grouping, copies, joins, cost)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PARTS.keys():
        sys.exit(__doc__)
    for wanted in sys.argv[2:] or PARTS:
        PARTS[wanted](Path(sys.argv[1]))
