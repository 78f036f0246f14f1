"""Times everything else that users call: on one article and on many, and on several kinds."""

import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import opencc

from benchmarks.corpora import read_articles, without_labels
from benchmarks.rig import Servers, as_message
from newstag import Enricher
from newstag.datatypes.article import Article
from tests.support.installation import NEWSTAG, Installation
from tests.web.server import Served

_PAGE = """<html><head><style>p {{ margin: 0 }}</style><script>var page = 1;</script></head>
<body><div class="article">{}</div></body></html>"""
_POSTED_AT_ONCE = 200

Rows = Iterator[tuple[str, ...]]


def time_commands(servers: Servers, data: Path, count: int) -> Rows:
    """Each call from start to exit. Those that read counts find what `train` has left."""
    yield "Call", "One article", f"{count:,} articles"
    articles = many_articles(data, count)
    one, many = (dict(_calls(servers, own)) for own in (articles[:1], articles))
    for name, seconds in many.items():
        yield name, one.get(name, ""), seconds


def time_inputs(servers: Servers, data: Path) -> Rows:
    yield "`enrich` on chinanews, as", "Time"
    plain = without_labels(read_articles(data, "chinanews"))
    to_traditional = opencc.OpenCC("s2t").convert
    kinds = {
        "it is": plain,
        "headlines": [Article(article.title, "") for article in plain],
        "HTML": [article._replace(content=_as_page(article.content)) for article in plain],
        "traditional": [Article(to_traditional(a.title), to_traditional(a.content)) for a in plain],
    }
    with TemporaryDirectory() as folder:
        files = {kind: _written(Path(folder, kind), articles) for kind, articles in kinds.items()}
        for kind, file in files.items():
            yield kind, _timed(_newstag, "enrich", file)
        (words := Path(folder, "words.txt")).write_text(_user_dictionary(plain))
        with_words = ("enrich", files["it is"], "--user-dict", words)
        yield "it is, with 100,000 user words", _timed(_newstag, *with_words)


def many_articles(data: Path, count: int) -> list[Article]:
    """Distinct and labelled. Each joins the halves of two real articles that have one label."""
    by_label: dict[str, list[Article]] = {}
    for name in ("sogou-train", "sogou-test", "stream-2023", "chinanews"):
        for article in read_articles(data, name):
            if article.label:
                by_label.setdefault(article.label, []).append(article)
    chance, firsts = random.Random(0), [one for own in by_label.values() for one in own]
    articles = []
    for first in chance.choices(firsts, k=count):
        second = chance.choice(by_label[first.label]).content
        content = first.content[: len(first.content) // 2] + second[len(second) // 2 :]
        articles.append(Article(first.title, content, first.label))
    return articles


def _calls(servers: Servers, labelled: Sequence[Article]) -> Rows:
    servers.redis.call("FLUSHALL")
    installation = Installation(servers.kafka.bootstrap, servers.redis.url)
    plain = without_labels(labelled)

    def on_servers(*arguments: object) -> str:
        return _timed(_newstag, *arguments, variables=installation.variables)

    with TemporaryDirectory() as folder:
        lessons, news = _written(Path(folder, "a"), labelled), _written(Path(folder, "b"), plain)
        state, backup = Path(folder, "state"), Path(folder, "backup")
        yield "`enrich`", _timed(_newstag, "enrich", news)
        yield "`train --state`", _timed(_newstag, "train", lessons, "--state", state)
        yield "`train`", on_servers("train", lessons)
        yield "`enrich --read-only`", on_servers("enrich", "--read-only", news)
        if len(labelled) > 1:
            yield "`evaluate`", _timed(_newstag, "evaluate", lessons)
        yield "`explain` of one", on_servers("explain", plain[0].content)
        for command in ("fit", "stats", "labels", "labels export"):
            yield f"`{command}`", on_servers(*command.split())
        yield "`export`", on_servers("export", backup)
        yield "`import`", on_servers("import", backup, "--replace")
        yield "`send`", on_servers("send", news)
        yield (
            "`tail --all`, of what was sent",
            _timed(
                _newstag,
                *("tail", "--all", "--no-follow", "--json"),
                *("--output-topic", installation.settings.input_topic, "--input-topic", "unused"),
                variables=installation.variables,
            ),
        )
        with Served(
            "--redis-url", servers.redis.url, "--namespace", installation.settings.namespace
        ) as served:
            _post(served, plain[:1])
            yield "`serve`, once it has answered", _timed(_post, served, plain)
    with Enricher() as enricher:
        records = [{"title": one.title, "content": one.content} for one in plain]
        enricher.enrich(records[0], count=False)
        yield "`Enricher.enrich_many`, once it has run", _timed(enricher.enrich_many, records)
    with Enricher() as enricher:
        records = [
            record | {"label": one.label} for record, one in zip(records, labelled, strict=True)
        ]
        yield "`Enricher.train`, likewise", _timed(enricher.train, records)


def _newstag(*arguments: object, variables: dict[str, str] | None = None) -> None:
    done = subprocess.run(
        [*NEWSTAG, *map(str, arguments)],
        env=os.environ | (variables or {}),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"newstag {arguments[0]} failed:\n{done.stderr[-2000:]}")


def _post(served: Served, articles: Sequence[Article]) -> None:
    for start in range(0, len(articles), _POSTED_AT_ONCE):
        body = b",".join(map(as_message, articles[start : start + _POSTED_AT_ONCE]))
        status, answer = served.call("/v1/enrich", b"[%s]" % body)
        if status != 200:
            raise SystemExit(f"a request failed: {answer.decode()}")


def _written(stem: Path, articles: Sequence[Article]) -> Path:
    with (path := stem.with_suffix(".jsonl")).open("wb") as file:
        file.writelines(as_message(article) + b"\n" for article in articles)
    return path


def _as_page(text: str) -> str:
    return _PAGE.format("".join(f"<p>&nbsp;<span>{line}</span></p>" for line in text.split("\n")))


def _user_dictionary(articles: Sequence[Article]) -> str:
    """Runs of the corpus's own characters, so that many of the words occur."""
    text, chance = "".join(article.content for article in articles), random.Random(0)
    words: set[str] = set()
    while len(words) < 100_000:
        start = chance.randrange(len(text))
        if (word := text[start : start + chance.randint(3, 6)]).isalpha():
            words.add(word)
    return "\n".join(sorted(words))


def _timed(work: Callable[..., object], *arguments: object, **options: object) -> str:
    start = time.perf_counter()
    work(*arguments, **options)
    seconds = time.perf_counter() - start
    return f"{seconds:.1f} s" if seconds >= 0.2 else f"{seconds * 1000:.0f} ms"
