"""Papers that a sentence names only as its source: 据《某某日报》报道, 某某新闻记者."""

from newstag.text.clean.cues import cue
from newstag.text.clean.patterns import in_either_script, pattern
from newstag.text.clean.wording import any_of, words_of

_REPORTED = r"(?<![^\n。，；”另根].)[^，。；\n]{1,28}?(?=[报報][道导導][，称稱:：,])"
# A pattern that starts with a literal is searched for much faster, so each script has its own.
_QUOTED = {word: pattern(word + _REPORTED) for word in "据據"}
_REPORTER = {word: pattern(f"{word}(?![证證会會节節招])") for word in ("记者", "記者")}
_PAPER = in_either_script(rf"(?:《[^《》]{{2,9}}》|{any_of('outlets')}|\w\w{any_of('papers')})$")
_ENDS = "".join(word[-1] for word in (*words_of("outlets"), *words_of("papers")))
SOURCE_CUE = cue(f"报[道导][，称:：,] | [》{_ENDS}]记者", opening="记者")
_LONGEST_NAME = 11


def drop_sources(body: str) -> str:
    for word, quoted in _QUOTED.items():
        if word in body:
            body = quoted.sub(word, body)
    for word, reporter in _REPORTER.items():
        if word[0] in body:
            *before, rest = reporter.split(body)
            body = word.join([*map(_without_paper, before), rest])
    return body


def _without_paper(text: str) -> str:
    paper = _PAPER.search(text, len(text) - _LONGEST_NAME)
    return text[: paper.start()] if paper else text
