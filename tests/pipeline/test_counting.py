from contextlib import closing
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from redis import Redis

from newstag.datatypes.article import Article
from newstag.datatypes.change import Advance, Origin
from newstag.errors import FileCountsLostError, NewstagError, OutageError
from newstag.pipeline import Delivery, Pipeline
from newstag.pipeline import pipeline as whole
from newstag.pipeline.counting import counter
from newstag.settings import Settings
from newstag.store.memory.store import MemoryStore
from newstag.store.redis.store import RedisStore
from tests.pipeline.news import LABELLED, UNLABELLED
from tests.store.changes import contents, summary

FIRST, SECOND = UNLABELLED[:2]


@pytest.fixture
def pipeline():
    return Pipeline(Settings())


def delivery(*offsets):
    origins = [Origin("p", offset, 1000) for offset in offsets]
    return Delivery(origins, {"p": Advance(None, max(offsets) + 1)})


def duplicates(results):
    return [result["duplicate"] for result in results]


def test_a_repeat_is_enriched_and_not_counted(pipeline):
    results = pipeline.enrich([FIRST, SECOND, FIRST]) + pipeline.enrich([SECOND])
    assert duplicates(results) == [False, False, True, True]
    assert {result["articles_seen"] for result in results} == {2}
    assert results[2]["keywords"] == results[0]["keywords"] != []


def test_a_redelivery_is_no_duplicate_but_a_repost_is(pipeline):
    for _ in range(2):
        assert duplicates(pipeline.enrich([FIRST, FIRST], delivery=delivery(7, 8))) == [False, True]
    assert summary(pipeline.store).articles == 1


def test_a_write_whose_answer_was_lost_is_not_counted_again(pipeline, monkeypatch):
    apply = pipeline.store.apply

    def time_out(change):
        totals = apply(change)
        if not change.new_fingerprints:
            return totals
        raise OutageError("redis", "timed out")

    monkeypatch.setattr(pipeline.store, "apply", time_out)
    with pytest.raises(OutageError):
        pipeline.enrich(LABELLED[:1], delivery=delivery(0))
    monkeypatch.undo()
    assert duplicates(pipeline.enrich(LABELLED[:1], delivery=delivery(0))) == [False]
    assert (summary(pipeline.store).articles, summary(pipeline.store).lessons) == (1, 1)


def test_an_article_that_another_worker_counts_first_becomes_a_duplicate(pipeline, monkeypatch):
    apply = pipeline.store.apply

    def overtaken(change):
        monkeypatch.undo()
        Pipeline(Settings(), pipeline.store).enrich([SECOND])
        return apply(change)

    monkeypatch.setattr(pipeline.store, "apply", overtaken)
    assert duplicates(pipeline.enrich([FIRST, SECOND])) == [False, True]
    calm = Pipeline(Settings())
    calm.enrich([FIRST, SECOND])
    assert contents(pipeline.store.snapshot()) == contents(calm.store.snapshot())


def test_a_read_only_call_scores_as_if_it_had_counted_and_writes_nothing(pipeline):
    pipeline.train(LABELLED)
    pipeline.refit()
    before = pipeline.store.snapshot()
    pretended = pipeline.enrich(UNLABELLED, count=False)
    assert pipeline.store.snapshot() == before
    assert pretended == pipeline.enrich(UNLABELLED)


@pytest.mark.parametrize("count", [True, False])
def test_counts_of_another_profile_are_refused(pipeline, count):
    pipeline.enrich([FIRST])
    with pytest.raises(NewstagError, match="made with --profile news"):
        Pipeline(Settings(profile="paper"), pipeline.store).enrich([], count=count)


def test_lost_articles_from_files_are_reported_once(pipeline):
    pipeline.enrich([FIRST])
    older = pipeline.store.snapshot()
    pipeline.train(LABELLED)
    pipeline.store.restore(older, replace=True)
    with pytest.raises(FileCountsLostError, match=f"{len(LABELLED)} articles"):
        pipeline.enrich([SECOND])
    assert pipeline.enrich([SECOND])[0]["articles_seen"] == 2


def test_a_new_dictionary_needs_no_reset(pipeline, tmp_path):
    article = Article("青竹湾地铁开通", "青竹湾地铁开通以后，周边居民出行方便了。", "甲")
    pipeline.train([article])
    (tmp_path / "words.txt").write_text("周边居民出行\n")
    edited = Pipeline(Settings(user_dict=tmp_path / "words.txt"), pipeline.store)
    [result] = edited.enrich([article._replace(label="乙")])
    assert result["duplicate"]
    assert "周边居民出行" in [keyword["term"] for keyword in result["keywords"]]
    assert contents(pipeline.store.snapshot())["labels"] == {"乙": 1}


_labels = st.sampled_from([None, "甲", "乙", "丙"])
_articles = st.builds(Article._replace, st.sampled_from(UNLABELLED[:6]), label=_labels)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(batches=st.lists(st.lists(_articles, max_size=5), max_size=6))
def test_counts_depend_only_on_the_articles_and_their_latest_labels(redis_url, batches):
    with closing(RedisStore(redis_url, uuid4().hex)) as store:
        pipeline = Pipeline(Settings(), store)
        for batch in batches:
            pipeline.enrich(batch)
        streamed = contents(store.snapshot())
    latest = {}
    for article in (article for batch in batches for article in batch):
        if article.label or article.title not in latest:
            latest[article.title] = article
    calm = Pipeline(Settings())
    calm.train(sorted(latest.values(), key=lambda article: article.title))
    assert streamed == contents(calm.store.snapshot())


@pytest.mark.parametrize("given", [{}, {"profile": "paper"}])
def test_both_back_ends_give_the_same_results(redis_url, given):
    results = []
    with closing(RedisStore(redis_url, uuid4().hex)) as shared:
        for store in (MemoryStore(), shared):
            pipeline = Pipeline(Settings(**given), store)
            pipeline.train(LABELLED)
            results.append(pipeline.enrich(UNLABELLED))
    assert results[0] == results[1]
    assert any(result["category"] for result in results[0])


def test_round_trips_do_not_grow_with_the_batch(redis_url, monkeypatch):
    trips = []
    with closing(RedisStore(redis_url, uuid4().hex)) as store:
        pipeline = Pipeline(Settings(no_fit=True), store)
        pipeline.train(LABELLED)
        pipeline.enrich([FIRST])
        connection = Redis.from_url(redis_url).connection_pool.connection_class
        send = connection.send_packed_command

        def counted(*arguments, **more):
            trips[-1] += 1
            return send(*arguments, **more)

        monkeypatch.setattr(connection, "send_packed_command", counted)
        for size in (1, 500):
            trips.append(0)
            pipeline.enrich([Article("", f"铁路 size{size}word{n}") for n in range(size)])
    assert 0 < max(trips) <= 9


@pytest.mark.parametrize(("module", "name"), [(counter, "_MOST_CELLS"), (whole, "_MOST_ENTRIES")])
def test_a_batch_with_too_many_terms_is_taken_in_parts(pipeline, monkeypatch, module, name):
    articles = [one._replace(content=one.content * 100) for one in LABELLED] + UNLABELLED
    calm, apply, progress = Pipeline(Settings()), pipeline.store.apply, []
    calm.train(articles)

    def recording(change):
        progress.extend([change.progress] if change.new_fingerprints else [])
        return apply(change)

    monkeypatch.setattr(module, name, 500)
    monkeypatch.setattr(pipeline.store, "apply", recording)
    results = pipeline.enrich(articles, delivery=delivery(*range(len(articles))))
    assert duplicates(results) == [False] * len(articles)
    assert contents(pipeline.store.snapshot()) == contents(calm.store.snapshot())
    assert progress.pop() == {"p": Advance(None, len(articles))}
    assert progress == [{}] * len(progress) != []


def test_the_totals_of_a_batch_in_parts_are_those_of_the_whole(pipeline, monkeypatch):
    monkeypatch.setattr(counter, "_MOST_CELLS", 500)
    batch = pipeline.analyze(LABELLED + UNLABELLED + LABELLED[:3])
    _, totals = pipeline.counter.count(batch)
    stored = pipeline.store.totals(batch.analysis.counts.terms)
    assert totals.articles == stored.articles == len(LABELLED + UNLABELLED)
    assert (totals.df.tolist(), totals.cf.tolist()) == (stored.df.tolist(), stored.cf.tolist())


def test_warming_up_counts_nothing(pipeline):
    pipeline.train(LABELLED)
    pipeline.warm_up()
    calm = Pipeline(Settings())
    calm.train(LABELLED)
    assert contents(pipeline.store.snapshot()) == contents(calm.store.snapshot())
