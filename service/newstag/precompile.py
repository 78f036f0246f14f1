"""`python -m newstag.precompile` runs every compiled loop once, so that numba keeps its code."""

import json
import logging
from typing import Any

from newstag import samples
from newstag.pipeline import Pipeline
from newstag.records import RecordParser
from newstag.settings import Settings

_COPIES = 3  # enough examples for every part of the fit


def precompile() -> None:
    records = list(map(json.loads, samples.TRAIN.read_text("utf-8").splitlines()))
    bare = [{"title": record["title"], "content": record["content"]} for record in records]
    taught = [_with_tags(record, copy) for copy in range(_COPIES) for record in records]
    settings = Settings.model_construct()  # the defaults, whatever the environment says
    pipeline, parser = Pipeline(settings), RecordParser(settings)
    for lessons in (bare, taught):
        pipeline.train(list(map(parser.article, lessons)))
        pipeline.refit()
        pipeline.enrich(list(map(parser.article, bare)))


def _with_tags(record: dict[str, Any], copy: int) -> dict[str, Any]:
    title, content = record["title"], record["content"]
    part = content[copy * len(content) // _COPIES : (copy + 1) * len(content) // _COPIES]
    return {"title": title, "content": part, "label": record["label"], "gold_keywords": [title[:2]]}


if __name__ == "__main__":
    logging.disable()
    precompile()
