from collections import Counter

import pytest

from newstag.datatypes.article import Article
from newstag.datatypes.tables import Table
from newstag.pipeline import Pipeline
from newstag.pipeline.learning import traffic
from newstag.pipeline.learning.eviction import example_bytes
from newstag.pipeline.learning.examples import list_examples
from newstag.pipeline.learning.export import example_records
from newstag.pipeline.learning.mends import Mends
from newstag.settings import Settings
from tests.pipeline.news import LABELLED, UNLABELLED, lessons, lessons_of


def articles(label, count, first=0):
    names = (f"{label}{number}" for number in range(first, first + count))
    return [Article(f"铁路 {name}", "票价上涨。" * 40, label, name) for name in names]


def kept(store):
    return {one.entry.id: one.history.label for one in list_examples(store, Mends())}


def test_the_cap_is_shared_fairly_and_corrections_go_last(store):
    pipeline = Pipeline(Settings(max_example_mb=0.1), store)
    corrected = [one._replace(label="多") for one in articles("错", 5)]
    everything = [*articles("少", 10), *articles("错", 5), *corrected]
    pipeline.train(everything)
    for first in range(0, 400, 20):
        pipeline.train(more := articles("多", 20, first))
        everything += more
        assert example_bytes(store.summary()) <= 100_000
    assert Counter(kept(store).values())["少"] == 10
    assert {"错0", "错4", "多399"} <= kept(store).keys()
    assert "多0" not in kept(store)
    assert store.summary().tables[Table.EXAMPLE_IDS].blobs == len(kept(store))
    assert lessons(store) == lessons_of(*everything)


def test_a_cap_of_zero_removes_all_text_and_corrections_still_move(store):
    Pipeline(Settings(), store).train([*UNLABELLED, *LABELLED[1:]])
    pipeline = Pipeline(Settings(max_example_mb=0), store)
    pipeline.train([LABELLED[0]._replace(label="错"), Article("", "另一篇。")])
    pipeline.train([LABELLED[0]])
    assert not {Table.EXAMPLES, Table.TRAFFIC} & store.snapshot().tables.keys()
    assert lessons(store) == lessons_of(*LABELLED)


def test_keywords_and_labels_may_come_apart_and_the_latest_stand(store):
    pipeline, article = Pipeline(Settings(), store), LABELLED[0]
    pipeline.train([article._replace(label=None, id="a", keywords=("旧",))])
    pipeline.train([article])
    pipeline.train([article._replace(label=None, keywords=("新", "词"))])
    [[record]] = example_records(store)
    assert (record["id"], record["label"]) == ("a", article.label)
    assert record["gold_keywords"] == ("新", "词")
    assert lessons(store) == lessons_of(article)


def test_traffic_is_sampled_once_a_label_is_renamed_to_a_built_in_channel(store):
    pipeline = Pipeline(Settings(labels=["甲", "乙"]), store)
    pipeline.train([*articles("甲", 3), Article("铁路", "")])
    assert not store.summary().tables[Table.TRAFFIC].blobs
    pipeline.counter.mender.rename("甲", "体育")
    pipeline.train([Article("公路", "")])
    assert store.summary().tables[Table.TRAFFIC].blobs == 1


def test_the_sample_of_traffic_is_shared_among_the_days(store, monkeypatch):
    monkeypatch.setattr(traffic, "_ARTICLES", 30)
    monkeypatch.setattr(traffic, "_SLACK", 3)
    pipeline = Pipeline(Settings(), store)
    for day, count in enumerate([100, 4, 200]):
        monkeypatch.setattr(traffic, "_today", lambda day=day: day)
        for first in range(0, count, 10):
            batch = articles(f"第{day}天", min(count, 10), first)
            pipeline.train([one._replace(label=None) for one in batch])
    days = Counter(key[3] for page in store.scan(Table.TRAFFIC) for key in page)
    assert (days[0], days[1]) == (13, 4)
    assert days[2] == pytest.approx(14, abs=2)
