"""What only a shared, fallible server brings with it."""

from contextlib import closing

import pytest
import redis

from newstag.datatypes.tables import Claim, Table
from newstag.errors import ConflictError, NewstagError, OutageError
from newstag.store.redis import sums_cache, transfer
from newstag.store.redis.store import RedisStore
from newstag.store.redis.sums_cache import SumsCache
from tests.store.changes import change, contents, fingerprint, prepare, summary, sums_of, write
from tests.support.redis_server import RedisServer
from tests.support.server import HOST, free_port


@pytest.fixture
def other(redis_url, namespace):
    with closing(RedisStore(redis_url, namespace)) as store:
        yield store


@pytest.fixture
def client(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        yield client


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


def teach(store, number, amount=1, terms=("铁路",)):
    lesson = {term: {"甲": amount} for term in terms}
    counts = dict.fromkeys(terms, (1, 1))
    blobs = {Table.EXAMPLES: {fingerprint(number): b"x"}}
    write(store, [number], counts, teach=lesson, articles={"甲": 1}, blobs=blobs, histograms=True)


@pytest.mark.parametrize("lessons", [1, 200])
@pytest.mark.parametrize("more_terms", [0, 100], ids=["all cached", "some cached"])
def test_what_one_worker_learns_the_next_call_of_another_sees(
    redis_store, other, lessons, more_terms
):
    teach(other, 0, terms=["铁路", "票价", *map(str, range(more_terms))])
    assert sums_of(redis_store, "铁路", "票价", "晚点") == {("铁路", "甲"): 1, ("票价", "甲"): 1}
    teach(other, 1, terms=["铁路", "晚点"])
    for number in range(1, lessons):
        teach(other, 1 + number, terms=["其他"])
    expected = {("铁路", "甲"): 2, ("票价", "甲"): 1, ("晚点", "甲"): 1}
    assert sums_of(redis_store, "铁路", "票价", "晚点") == expected


def test_a_filled_cache_stays_right_while_its_rows_change_again_and_again(
    redis_store, other, monkeypatch
):
    monkeypatch.setattr(sums_cache, "_LEAST_WASTE", 3)
    teach(other, 0, terms=["铁路", "票价"])
    redis_store.cache_class_sums()
    with monkeypatch.context() as patch:
        patch.delattr(SumsCache, "_fetch")
        patch.delattr(SumsCache, "_fetch_all")
        assert sums_of(redis_store, "票价", "未知") == {("票价", "甲"): 1}
    for number in range(1, 12):
        teach(other, number)
        assert sums_of(redis_store, "票价", "铁路") == {
            ("铁路", "甲"): number + 1,
            ("票价", "甲"): 1,
        }


def test_a_lesson_too_large_to_announce_still_reaches_other_workers(redis_store, other):
    teach(other, 0)
    sums_of(redis_store, "铁路")
    teach(other, 1, terms=[*(f"很长的词{number}" for number in range(10_000)), "铁路"])
    assert sums_of(redis_store, "铁路") == {("铁路", "甲"): 2}


def test_cached_sums_are_not_read_again_and_do_not_outlive_a_rollback(server, monkeypatch):
    with (
        closing(RedisStore(server.url, "n")) as store,
        closing(RedisStore(server.url, "n")) as other,
    ):
        teach(other, 1)
        server.call("SAVE")
        teach(other, 2, amount=10)
        assert sums_of(store, "铁路") == {("铁路", "甲"): 11}
        with monkeypatch.context() as patch:
            patch.delattr(SumsCache, "_fetch")
            assert sums_of(store, "铁路", "未知") == {("铁路", "甲"): 11}
        server.restart()
        teach(other, 3, amount=100)
        assert sums_of(store, "铁路") == {("铁路", "甲"): 101}


def test_namespaces_are_apart_in_one_slot_each_and_nothing_has_a_ttl(
    redis_store, redis_url, client, namespace
):
    teach(redis_store, 1)
    with closing(RedisStore(redis_url, namespace + "x")) as neighbour:
        assert summary(neighbour).articles == 0
    keys = client.keys(f"*{namespace}*")
    assert keys
    assert all(key.startswith(f"newstag:{{{namespace}}}:".encode()) for key in keys)
    assert {client.ttl(key) for key in keys} == {-1}


@pytest.mark.parametrize(
    "key", ["meta", "terms", "seen", "expiry", "sums", "classes", "histogram", "examples"]
)
def test_a_missing_key_is_noticed(redis_store, client, namespace, key):
    teach(redis_store, 1)
    assert client.delete(f"newstag:{{{namespace}}}:{key}")
    for call in (lambda: prepare(redis_store), lambda: summary(redis_store), redis_store.snapshot):
        with pytest.raises(NewstagError, match="are missing"):
            call()


def test_a_namespace_emptied_in_mid_batch_takes_no_write(redis_store, client, namespace):
    teach(redis_store, 1)
    client.delete(*client.keys(f"*{namespace}*"))
    with pytest.raises(ConflictError):
        redis_store.apply(change([2]))


def test_a_later_format_is_refused(redis_store, client, namespace):
    teach(redis_store, 1)
    client.hset(f"newstag:{{{namespace}}}:meta", "format", 3)
    with pytest.raises(NewstagError, match=r"has format 3.*upgrade newstag"):
        summary(redis_store)


def test_an_export_shows_one_moment_whatever_is_written_meanwhile(redis_store, other, monkeypatch):
    terms = [f"词{number}" for number in range(2000)]
    for number in range(5):
        teach(other, number, terms=terms[number::5])
    other.claim([Claim([b"old"], {b"old": b"x"}, [])], {})
    before, claimed = contents(redis_store.snapshot()), redis_store.snapshot().claimed
    pages, scan = iter(range(10, 1000)), transfer.scan

    def scan_with_interference(*arguments):
        for page in scan(*arguments):
            if (number := next(pages)) < 40:
                teach(other, number, terms=[f"新{number}", *terms[number::50]])
                prepare(other, dedup_seconds=0.001, repost_seconds=0.001, max_terms=1000, expire=1)
                other.claim([Claim([key := b"%d" % number], {key: b"x"}, [])], {})
                other.drop(terms[number::97])
            yield page

    monkeypatch.setattr(transfer, "_PAGE", 200)
    monkeypatch.setattr(transfer, "scan", scan_with_interference)
    during = redis_store.snapshot()
    assert (contents(during), during.claimed) == (before, claimed)
    assert contents(redis_store.snapshot()) != before


def test_a_killed_export_leaves_nothing_behind_once_its_lease_lapses(
    redis_store, client, namespace
):
    teach(redis_store, 1)
    redis_store._run("export", {"step": "begin", "token": "gone", "lease": 60, "hashes": []})
    teach(redis_store, 2)
    with pytest.raises(NewstagError, match="another export"):
        redis_store.snapshot()
    assert client.exists(f"newstag:{{{namespace}}}:undo")
    client.hset(f"newstag:{{{namespace}}}:meta", "export_until", 0)
    teach(redis_store, 3)
    assert not client.exists(f"newstag:{{{namespace}}}:undo")
    assert redis_store.snapshot().header.articles == 3


def test_a_server_that_may_evict_is_refused(server):
    with closing(RedisStore(server.url, "n")) as store:
        server.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
        store.check_server()
        server.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
        with pytest.raises(NewstagError, match="set maxmemory-policy noeviction"):
            store.check_server()
        server.call("ACL", "SETUSER", "default", "-info")
        store.check_server()
        server.call("ACL", "SETUSER", "default", "-lpush")
        with pytest.raises(NewstagError, match="may not run LPUSH"):
            store.check_server()


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"),
        (f"REPLICAOF {HOST} {{closed}}", "REPLICAOF NO ONE"),
    ],
)
def test_a_server_that_takes_no_writes_is_an_outage_that_changes_nothing(server, fault, cure):
    with closing(RedisStore(server.url, "n")) as store:
        teach(store, 1)
        before = contents(store.snapshot())
        server.call(*fault.format(closed=free_port()).split())
        with pytest.raises(OutageError):
            teach(store, 2)
        server.call(*cure.split())
        server.call("SCRIPT", "FLUSH")
        assert contents(store.snapshot()) == before
        teach(store, 2)
        assert summary(store).articles == 2


@pytest.mark.parametrize(
    "url",
    [
        "http://:s3cret@{at}",
        "redis://:s3cret/x@{at}",
        "redis://:s3cret#x@{at}",
        "redis://:s3cret@{at}/0?socket_timeout=soon",
        "redis://:s3cret@{at}/0?colour=red",
        "redis://:s3cret@{at}/0",
        "redis://{at}/0?password=s3cret",
        "redis+cluster://:s3cret@{at}",
        "redis+sentinel://:s3cret@{at}",
        "redis+sentinel://:s3cret@{at}/main?sentinel_password=s3cret",
        "unix://:s3cret@/no/such/socket",
        "s3cret@{at}",
    ],
)
def test_a_wrong_url_gives_one_line_without_the_password(url):
    with pytest.raises(NewstagError) as raised:
        summary(RedisStore(url.format(at=f"{HOST}:{free_port()}"), "n"))
    assert "s3cret" not in str(raised.value)
    assert "\n" not in str(raised.value)
