import time
from contextlib import closing
from threading import Event

import pytest

from newstag.datatypes.change import Delivery, Origin
from newstag.datatypes.tables import Table
from newstag.errors import ConflictError
from newstag.pipeline import Pipeline
from newstag.pipeline.fitting import watcher
from newstag.pipeline.fitting.stored import ARRAYS, HEADER, FitHeader, read_fit
from newstag.pipeline.fitting.watcher import LEASE, FitWatcher
from newstag.settings import Settings
from newstag.store.redis.store import RedisStore
from tests.pipeline.news import LABELLED, UNLABELLED
from tests.store.changes import blobs_of


def fitted(articles, store=None):
    pipeline = Pipeline(Settings(), store)
    pipeline.train(articles)
    pipeline.refit()
    return pipeline


def test_the_fit_depends_on_neither_the_order_nor_the_store(redis_store):
    stores = fitted(LABELLED).store, fitted(LABELLED[::-1], redis_store).store
    ours, theirs = (read_fit(store).fit["categories"] for store in stores)
    assert ours.keys() == theirs.keys() != set()
    for name, array in ours.items():
        assert array.tolist() == theirs[name].tolist()


def test_enrich_refits_at_fixed_points_and_a_worker_never_does():
    pipeline, fitted_at = Pipeline(Settings()), []
    pipeline.enrich(LABELLED[:15], delivery=Delivery([Origin("p", n, 0) for n in range(15)], {}))
    assert FitHeader.read(pipeline.store) is None
    for article in LABELLED[15:]:
        pipeline.enrich([article])
        fitted_at.append(FitHeader.read(pipeline.store).basis.examples)
    assert sorted(set(fitted_at)) == [16, 26, 36, 46]


def test_a_fit_that_is_put_off_is_made_for_the_first_article_that_needs_it():
    eager, lazy = Pipeline(Settings()), Pipeline(Settings())
    assert lazy.enrich(LABELLED, fit_ahead=False) == eager.enrich(LABELLED)
    assert FitHeader.read(lazy.store) is None
    lazy.enrich(UNLABELLED, fit_ahead=False)
    assert FitHeader.read(lazy.store).basis.examples == len(LABELLED)


@pytest.mark.parametrize("key", [HEADER, ARRAYS])
@pytest.mark.parametrize("damage", [b"", b"\x93 damaged"])
def test_a_damaged_fit_costs_only_the_fit(store, key, damage):
    fitted(LABELLED, store)
    store.write({Table.FIT: {key: damage}})
    unfitted = Pipeline(Settings())
    unfitted.train(LABELLED)
    assert Pipeline(Settings(), store).guess(UNLABELLED) == unfitted.guess(UNLABELLED)
    Pipeline(Settings(), store).enrich(UNLABELLED)
    assert read_fit(store).header


@pytest.fixture
def watching(redis_url, namespace, redis_store):
    settings = Settings(redis_url=redis_url, namespace=namespace)
    Pipeline(settings, redis_store).train(LABELLED)
    with closing(RedisStore(redis_url, namespace)) as own:
        yield lambda: FitWatcher(settings, own, Event())


def test_a_watcher_fits_in_a_child_and_then_all_rest_nine_times_as_long(watching, redis_store):
    assert watching().refit_if_due()
    assert read_fit(redis_store).header.basis.examples == len(LABELLED)
    redis_store.write({Table.FIT: {ARRAYS: b"damaged"}})
    assert not watching().refit_if_due()
    redis_store.write({Table.FIT: {LEASE: b""}})
    assert watching().refit_if_due()
    redis_store.write({Table.FIT: {LEASE: b""}})
    assert not watching().refit_if_due()


def test_a_watcher_that_loses_its_lease_ends_its_child(watching, redis_store, monkeypatch):
    fit_in_child = watcher.fit_in_child

    def overtaken(*arguments):
        assert not watching().refit_if_due()
        redis_store.write({Table.FIT: {LEASE: b"another's"}})
        return fit_in_child(*arguments)

    monkeypatch.setattr(watcher, "fit_in_child", overtaken)
    with pytest.raises(ConflictError):
        watching().refit_if_due()
    assert blobs_of(redis_store, Table.FIT, HEADER, LEASE) == [b"", b"another's"]


@pytest.mark.parametrize("change", ["a label", "a setting", None])
def test_a_small_change_is_fitted_once_the_fit_is_old(watching, redis_store, monkeypatch, change):
    pipeline = Pipeline(Settings(position_weight=2 if change == "a setting" else 1.2), redis_store)
    pipeline.refit()
    pipeline.train([UNLABELLED[0]._replace(label="财经")] * (change == "a label"))
    monkeypatch.setattr(watcher, "fit_in_child", lambda *_: (0, 0.0))
    assert not watching().refit_if_due()
    later = time.time() + 3600
    monkeypatch.setattr(watcher.time, "time", lambda: later)
    assert watching().refit_if_due() == bool(change)
