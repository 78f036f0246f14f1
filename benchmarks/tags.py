"""What editors' own keywords add, how many it takes, and what it costs.

python -m benchmarks.tags DATA_DIR
"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.corpora import KeywordSet, keyword_set
from benchmarks.keywords import (
    ABSTRACTS,
    BATCH,
    NEWS,
    calibration,
    f1,
    show,
    simplified,
    split,
    terms,
)
from newstag.datatypes.article import Article
from newstag.enrichment import Keyword
from newstag.evaluation.agreement import Agreement
from newstag.evaluation.keywords import keyword_scores
from newstag.pipeline import Pipeline
from newstag.settings import Settings
from newstag.text.arrays.characters import fold
from newstag.text.clean.cleaning import clean

SIZES = (20, 100)
DRAWS = 3

Splits = dict[str, tuple[KeywordSet, KeywordSet]]


def learn(corpus: KeywordSet, tagged: Sequence[int]) -> Pipeline:
    """All articles are counted, and those at the `tagged` places bring their keywords."""
    articles = [Article(one.title, one.content) for one in corpus.articles]
    for at in tagged:
        articles[at] = articles[at]._replace(keywords=tuple(corpus.gold[at]))
    pipeline = Pipeline(Settings.load(no_fit=True, no_seed_words=True))
    pipeline.train(articles)
    pipeline.refit()
    return pipeline


def learn_all(corpus: KeywordSet) -> Pipeline:
    return learn(corpus, range(len(corpus.gold)))


def tag(pipeline: Pipeline, corpus: KeywordSet) -> list[list[Keyword]]:
    """These articles teach nothing."""
    articles = [Article(one.title, one.content) for one in corpus.articles]
    return [
        result["keywords"]
        for start in range(0, len(articles), BATCH)
        for result in pipeline.enrich(articles[start : start + BATCH])
    ]


def learn_on(first: KeywordSet, last: KeywordSet) -> list[list[Keyword]]:
    """As workers do: each batch is tagged, and then its own keywords are learned."""
    pipeline, found = learn_all(first), []
    articles = [
        Article(one.title, one.content, keywords=tuple(gold))
        for one, gold in zip(*last, strict=True)
    ]
    for start in range(0, len(articles), BATCH):
        found += [one["keywords"] for one in pipeline.enrich(articles[start : start + BATCH])]
        pipeline.refit()
    return found


def compare(sets: Splits) -> None:
    print(f"{'F1 on the last third':30}", *(f"{name:>7}" for name in (*NEWS, "mean", ABSTRACTS)))

    def scored(tagged: dict[str, Sequence[int]]) -> list[float]:
        return [
            f1(terms(tag(learn(first, tagged[name]), last)), last.gold)
            for name, (first, last) in sets.items()
        ]

    show("untaught", scored(dict.fromkeys(sets, ())))
    for size in SIZES:
        draws = [
            scored({name: _draw(first, size, seed) for name, (first, _) in sets.items()})
            for seed in range(DRAWS)
        ]
        show(f"taught by {size}", list(map(mean, zip(*draws, strict=True))))
        show("  the worst draw", list(map(min, zip(*draws, strict=True))))
    found = {name: tag(learn_all(first), last) for name, (first, last) in sets.items()}
    _show_published("taught by all", found, sets)
    _show_published("and learning on", {name: learn_on(*sets[name]) for name in sets}, sets)
    calibration({name: (found[name], sets[name][1].gold) for name in NEWS})


def cost(first: KeywordSet, last: KeywordSet) -> None:
    seconds = []
    for pipeline in (learn(first, ()), learn_all(first)):
        start = time.process_time()
        tag(pipeline, last)
        seconds.append(time.process_time() - start)
    print(f"Taught tagging takes {seconds[1] / seconds[0]:.2f} times the CPU of untaught")
    start = time.process_time()
    pipeline.refit()
    each = (time.process_time() - start) / len(first.gold) / (seconds[0] / len(last.gold))
    print(f"Fitting an example takes {each:.1f} times the CPU of tagging an article untaught")


def _show_published(label: str, found: dict[str, list[list[Keyword]]], sets: Splits) -> None:
    show(label, [f1(terms(found[name]), sets[name][1].gold) for name in sets])
    show("  keywords per article", [mean(map(len, found[name])) for name in sets])
    pieced = [_pieced(found[name], sets[name][1]) for name in sets]
    show("  tags in pieces", [one.predicted for one in pieced])
    show("  of those, editors chose", [one.hits for one in pieced])


def _pieced(found: list[list[Keyword]], corpus: KeywordSet) -> Agreement:
    """The keywords that their articles do not spell out."""
    texts = (fold(f"{one.title}\n{one.body}") for one in map(clean, corpus.articles))
    ours = [
        [simplified(term) for term in own if fold(term) not in text]
        for own, text in zip(terms(found), texts, strict=True)
    ]
    return keyword_scores(ours, [list(map(simplified, own)) for own in corpus.gold])


def _draw(corpus: KeywordSet, size: int, seed: int) -> list[int]:
    return Random(seed).sample(range(len(corpus.gold)), size)


def main(folder: Path) -> None:
    sets = {name: split(keyword_set(folder, name)) for name in (*NEWS, ABSTRACTS)}
    compare(sets)
    cost(*sets["hkcnews"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
