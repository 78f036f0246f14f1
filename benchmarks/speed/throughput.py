"""One worker: against the fastest peer, on other loads, and at steady rates."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.corpora import mixed_news, read_articles, sogou, without_labels
from benchmarks.rig import Servers, trained_on, trained_on_sogou
from benchmarks.speed.peers import FrozenModel, Rates, jieba_keywords, rates
from benchmarks.speed.workers import backlog, first_record, steady
from newstag import Enricher
from newstag.datatypes.article import Article
from newstag.store.snapshot import Snapshot, empty_snapshot, pack_table
from newstag.store.snapshot_file import write_snapshot

Rows = Iterator[tuple[str, ...]]
_JIEBA_ARTICLES = 1000
_STEADY_SECONDS = {10: 10, 50: 15, 500: 20}  # by articles a second


def against_the_peer(servers: Servers, data: Path, repeats: int) -> Rows:
    yield "Measure", "Result"
    lessons, articles = read_articles(data, "sogou-test"), mixed_news(data)
    counts, frozen = trained_on_sogou(data), FrozenModel(lessons)
    backlog(servers, counts, articles)  # warms the broker's JIT compiler up
    got = _in_turns(
        repeats,
        worker=lambda: backlog(servers, counts, articles),
        peer=lambda: rates(lambda: frozen.tag(articles), len(articles)),
        api=lambda: _enrich_many(counts, articles),
        jieba=lambda: jieba_keywords(articles[:_JIEBA_ARTICLES]),
        start=lambda: first_record(servers, counts, articles[0]),
    )
    worker, peer, api = got["worker"], got["peer"], got["api"]
    yield "One worker, topic to topic", f"{worker.rate:,.0f} articles/s"
    yield (
        "its CPU an article, and its memory",
        f"{worker.worker_us:.0f} µs, {worker.peak_mb:.0f} MB",
    )
    yield "Redis CPU an article", f"{worker.redis_us:.0f} µs"
    for name, other in [("the frozen scikit-learn model", peer), ("`extract_tags`", got["jieba"])]:
        yield (
            f"Against {name}",
            f"{worker.rate / other.per_second:.2f}× its {other.per_second:,.0f}/s",
        )
    ratio = api.per_cpu_second / peer.per_cpu_second
    yield "`Enricher.enrich_many` against that model, per CPU second", f"{ratio:.2f}×"
    yield "Start to first record", f"{got['start']:.2f} s"


def variations(servers: Servers, data: Path, repeats: int) -> Rows:
    """Learns from sogou-test and streams sogou-train, the larger of the two.

    Only the first two loads are repeated.
    """
    yield "With", "Of the plain rate", "Redis CPU an article"
    labelled, lessons = sogou(data)
    articles, counts = without_labels(labelled), trained_on_sogou(data)
    tagged = [
        one._replace(id=str(n), keywords=(one.content[:4],)) for n, one in enumerate(labelled)
    ]
    loads = {
        "Nothing else": (counts, articles),
        "Every article labelled and tagged": (counts, tagged),
        "No labels, so built-in channels": (empty_snapshot(), articles),
        "100 classes": (trained_on(_in_100_classes(lessons)), articles),
        "Ten times the vocabulary": (_with_ten_times_the_terms(counts), articles),
        "The same text in articles ten times as long": (counts, _joined_in_tens(articles)),
    }
    runs = {name: lambda load=load: backlog(servers, *load) for name, load in loads.items()}
    repeated = {name: runs.pop(name) for name in list(runs)[:2]}
    got = _in_turns(repeats, **repeated) | _in_turns(1, **runs)
    for name, result in got.items():
        share = result.rate * len(articles) / len(loads[name][1]) / got["Nothing else"].rate
        yield name, f"{share:.0%}", f"{result.redis_us:.0f} µs"


def steady_loads(servers: Servers, data: Path) -> Rows:
    yield "Articles/s", "Worker CPU an article", "Redis CPU an article", "p50", "p99"
    counts, articles = trained_on_sogou(data), mixed_news(data)
    for rate, seconds in _STEADY_SECONDS.items():
        latencies, *cpu = steady(servers, counts, articles[: rate * seconds], rate)
        waits = np.percentile(latencies, [50, 99]) * 1000
        yield str(rate), *(f"{us:,.0f} µs" for us in cpu), *(f"{ms:.0f} ms" for ms in waits)


def _in_turns(repeats: int, **runs: Callable[[], object]) -> dict:
    """Medians. Taking turns lets a slow spell of the machine fall on all alike."""
    rounds = [{name: run() for name, run in runs.items()} for _ in range(repeats)]
    return {name: _median([results[name] for results in rounds]) for name in runs}


def _median(results: list) -> object:
    if isinstance(results[0], tuple):
        return type(results[0])(*map(median, zip(*results, strict=True)))
    return median(results)


def _enrich_many(counts: Snapshot, articles: Sequence[Article]) -> Rates:
    records = [{"title": article.title, "content": article.content} for article in articles]
    with TemporaryDirectory() as folder:
        write_snapshot(state := Path(folder, "counts"), counts)
        with Enricher(state=state) as enricher:
            return rates(lambda: enricher.enrich_many(records), len(records))


def _in_100_classes(articles: Sequence[Article]) -> list[Article]:
    ordered = sorted(articles, key=lambda article: article.label)
    return [one._replace(label=str(n * 100 // len(ordered))) for n, one in enumerate(ordered)]


def _with_ten_times_the_terms(counts: Snapshot) -> Snapshot:
    """Ten times the 190,000 terms that the plain run ends with, and just under the cap."""
    filler = [f"词{number}" for number in range(1_710_000)]
    rows = pack_table(np.ones((len(filler), 3), dtype=np.int64))
    fields = {name: getattr(counts, name) for name in counts.__struct_fields__}
    return Snapshot(**fields | {"terms": counts.terms + filler, "counts": counts.counts + rows})


def _joined_in_tens(articles: Sequence[Article]) -> list[Article]:
    tens = (articles[start : start + 10] for start in range(0, len(articles), 10))
    return [Article("", "\n".join(article.content for article in ten)) for ten in tens]
