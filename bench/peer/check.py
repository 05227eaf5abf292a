"""Check claims with Factflow's stages and models, as plain Python would: no server, and a file as the only cache.

    check.py DOCUMENTS CLAIMS VECTORS EMBEDDER RERANKER VERIFIER

It splits, embeds each distinct passage, searches by words and by meaning, reranks 16 passages and verifies 5.
VECTORS is written if it does not exist.
"""

import gzip
import json
import math
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import stages

RERANKED, VERIFIED = 16, 5
SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}[.!?])(?<!\b[A-Z][a-z]{2}\.)\s+(?=[A-Z“\"])|\n+")
# In the order of the default verifier's labels.
VERDICTS = ["supported", "not_enough_info", "refuted"]


class Sentence(NamedTuple):
    date: str
    passage: str
    premise: str


def rows(path: str) -> list[Any]:
    with gzip.open(path) if path.endswith(".gz") else Path(path).open("rb") as lines:
        return [json.loads(line) for line in lines]


def split(document: dict[str, str]) -> list[Sentence]:
    texts = [text for text in SENTENCE_END.split(document["text"]) if text.strip()]
    title = document["title"]
    after = zip(["", *texts], texts, strict=False)
    return [Sentence(document["date"], f"{title}. {text}", f"{title}. {before} {text}") for before, text in after]


class BM25:
    def __init__(self, passages: list[str]) -> None:
        counts = [Counter(re.findall(r"\w+", passage.lower())) for passage in passages]
        self.postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for i, terms in enumerate(counts):
            for term, count in terms.items():
                self.postings[term].append((i, count))
        lengths = np.array([terms.total() for terms in counts])
        self.damping = 0.9 * (0.6 + 0.4 * lengths / lengths.mean())

    def scores(self, query: str) -> Any:
        scores = np.zeros(len(self.damping))
        for term in set(re.findall(r"\w+", query.lower())) & self.postings.keys():
            at, counts = np.array(self.postings[term]).T
            scores[at] += math.log(1 + (len(scores) - len(at) + 0.5) / (len(at) + 0.5)) * counts * 1.9 / (counts + self.damping[at])
        return scores


def by_claim(model: stages.Stage, pairs: list[list[list[str]]]) -> list[Any]:
    """Give all claims' pairs to the model at once, and return each claim's outputs."""
    outputs = iter(model([pair for group in pairs for pair in group]))
    return [np.array([next(outputs) for _ in group]) for group in pairs]


def main(documents: str, claims_file: str, vectors_file: str, embedder: str, reranker: str, verifier: str) -> None:
    sentences = [sentence for document in rows(documents) for sentence in split(document)]
    claims = rows(claims_file)
    embed = stages.load("embed", embedder, "float32")
    if not Path(vectors_file).exists():
        distinct = list(dict.fromkeys(s.passage for s in sentences))
        known = dict(zip(distinct, embed([[passage] for passage in distinct]), strict=True))
        np.save(vectors_file, np.array([known[s.passage] for s in sentences], np.float32))
    vectors, words, dates = np.load(vectors_file), BM25([s.passage for s in sentences]), np.array([s.date for s in sentences])

    found = []
    for claim, vector in zip(claims, embed([[c["claim"]] for c in claims]), strict=True):
        fused = sum(1 / (20 + np.argsort(np.argsort(-scores))) for scores in (words.scores(claim["claim"]), vectors @ np.float32(vector)))
        found.append([sentences[i] for i in np.argsort(-fused * (dates <= claim.get("as_of", "9999")))[:RERANKED]])

    pairs = [[[c["claim"], s.passage] for s in hits] for c, hits in zip(claims, found, strict=True)]
    scores = by_claim(stages.load("rerank", reranker, "float32"), pairs)
    found = [[hits[i] for i in np.argsort(-score[:, 0])[:VERIFIED]] for hits, score in zip(found, scores, strict=True)]
    pairs = [[[s.premise, c["claim"]] for s in hits] for c, hits in zip(claims, found, strict=True)]
    logits = by_claim(stages.load("verify", verifier, "float32"), pairs)
    for claim, readings in zip(claims, logits, strict=True):
        decisive = readings[np.argmax(readings.max(1) - readings[:, 1])]
        print(json.dumps({"claim": claim["claim"], "verdict": VERDICTS[decisive.argmax()]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
