"""The keyword formulas, one term at a time, on articles given as paragraphs of words."""

from math import exp, log

# With the `kind` factor: a listed subject, a name, a thing, a common noun and verbs.
NOUNS = {"芯片": 2, "港口": 2, "上海": 1.4, "轮船": 0.8, "公司": 0.15}
VERBS = {"增长": 0.1, "下降": 0.1, "购买": 0.1}
KINDS = NOUNS | VERBS


def text_of(paragraphs):
    """Commas keep the words apart, so that any segmenter finds just these."""
    return "\n".join("，".join(words) + "。" for words in paragraphs)


def weights(title, paragraphs, corpus, position_weight, background=None):
    """`corpus` has every article's words. `background` is jieba's IDF table, for `news`."""
    body = [word for words in paragraphs for word in words]
    words = title + body
    result = {}
    for word in set(words):
        n = words.count(word)
        df = sum(word in article for article in corpus)
        mean = sum(article.count(word) for article in corpus) / len(corpus)
        idf = log((len(corpus) + 1) / df)
        m = 2 / (1 + exp(-(n - mean)))
        p = position_weight if word in NOUNS and word in paragraphs[0] + paragraphs[-1] else 1
        other = 1
        if background:
            idf = log((len(corpus) + 1001) / (df + 1000 * exp(-background[word])))
            idf = max(idf, background[word] / 2)
            cf = sum(article.count(word) for article in corpus)
            topical = ((cf - n + 4) / (2 * df + 2)) ** 0.25
            rarity = min(background[word] / 10, 1)
            kind = KINDS[word] * 0.55 * rarity ** (3 if KINDS[word] < 0.8 else 0.5)
            if word in title:
                place = (2 if word == "上海" else 1.4) / (1 + 3 * title.index(word) / 16)
            else:
                echoed = sum(character in "".join(title) for character in word) / len(word)
                place = (n / len(words)) ** 0.5 * 2 * n / (n + 2)
                place *= 1 + 2 * echoed**2 if title else 4.5
                place /= 1 + text_of(paragraphs).index(word) / (80 if title else 20)
            other = place * kind * topical
        result[word] = n / len(words) * idf * m * p * other
    return result
