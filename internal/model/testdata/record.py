"""Record what transformers and tokenizers give, for the Go tests to compare against.

    pip install torch transformers
    python internal/model/testdata/record.py ../shared/data/disaster/articles.jsonl.gz [PART...]

A PART is encoders, multilingual, generators, extractors or tiny; without any, all are recorded.
"""

import base64
import gzip
import json
import string
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from tokenizers.implementations import BertWordPieceTokenizer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a"
VERIFIER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
GENERATOR = "google/flan-t5-base@7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
SMALL_GENERATOR = "google/flan-t5-small@0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab"
ORIGINAL_T5 = "google-t5/t5-small@df1b051c49625cf57a3d0d8d3863ed4d13564fe4"
EXTRACTOR = "distilbert/distilbert-base-cased-distilled-squad@564e9b582944a57a3e586bbb98fd6f0a4118db7f"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1@1427fd652930e4ba29e8149678df786c240d8825"
MULTILINGUAL_VERIFIER = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
HERE = Path(__file__).parent

PROSE = (
    "The river crested at 31.4 feet on Tuesday, and crews closed two bridges north of town. "
    "Renters who lost furniture may ask for a grant until March 3; owners have a month longer. "
    "A shelter at the high school takes pets, but it has no room for livestock or trailers. "
)
CLAIM = "Renters can ask for a grant until March."
# 129 and 257 lie just past the distances at which DeBERTa's positions begin to share buckets.
LENGTHS = [5, 17, 64, 130, 257, 512]
AWKWARD = [
    "",
    "   ",
    "line one\r\nline two\ttabbed\u00a0and\u2028apart",
    "cafe\u0301 caf\u00e9 Monta\u00f1ez \u0130stanbul STRA\u1e9eE",
    "soft\u00adhyphen word\u2060joiner zero\u200bwidth bell\x07rings",
    "$1,250.50 + 3% <b>&amp;</b> \u00bd \ufb01ne \u2122 \u2026",
    "\u6d2a\u6c34\u8b66\u62a5 \u043f\u043e\u0442\u043e\u043f \u0641\u064a\u0636\u0627\u0646 \ud64d\uc218",
    "omg \U0001f64f\U0001f3fd #helene @fema \U0001f6f3\ufe0f",
    "telecommunications, counterintelligence's Telecommunications",
    "https://example.org/a_b?c=d&e=" + "x" * 150,
]
SPANISH_CLAIM = "Los inquilinos pueden pedir una subvención hasta marzo."
SPANISH = [
    "¿Ya abrió el albergue de la Avda. Muñoz n.º 5? ¡Sí, a las 8 a. m.!",
    "«Hiérvase el agua» —dijo la 1.ª autoridad—: 1.500 niños, US$2,5 millones y 38 °C.",
    "EVACUACIÓN OBLIGATORIA en Mayagüez; el an\u0303o pasado no hubo evacuacio\u0301n",
    "q onda xq no hay luz?? dicen q fema da $750 pa todos",
]

SENTENCES = [
    "Renters who lost furniture may ask for a grant of $1,250.50 until March 3.",
    "About 40% of the town's homes (some 3,100) have no power; call 555-0100 & leave a message.",
    "The river crested at 31.4 feet on Tuesday, and crews closed two bridges north of town.",
    "Boil water.",
    (PROSE * 4).strip(),  # reaches past the last bucket of distances
]
MAX_TOKENS = 48
LONGEST = [3, 30, 130]
QUESTIONS = [
    ("When did the river crest?", PROSE),
    (CLAIM, PROSE),
    ("Who runs the kitchen?", "\u6d2a\u6c34 \U0001f64f The caf\u00e9\u2019s kitchen is run by Jos\u00e9 Monta\u00f1ez."),
    ("Where are sandbags handed out?", PROSE * 14 + "Sandbags are handed out at the fire station. " + PROSE * 3),
]


def load_tokenizer(model: str) -> Tokenizer:
    repo, revision = model.split("@")
    tokenizer = Tokenizer.from_file(hf_hub_download(repo, "tokenizer.json", revision=revision))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def outputs(model: str, claim: str, lengths: list[int]) -> list[dict[str, Any]]:
    """Run each length alone, unpadded and in float32. A model that gets no claim is an embedder."""
    repo, revision = model.split("@")
    loader = transformers.AutoModelForSequenceClassification if claim else transformers.AutoModel
    network = loader.from_pretrained(repo, revision=revision, dtype=torch.float32).eval()
    tokenizer = load_tokenizer(model)
    cases = []
    for length in lengths:
        tokenizer.enable_truncation(length)
        encoding = tokenizer.encode(PROSE * 12, claim or None)
        with torch.no_grad():
            result = network(input_ids=torch.tensor([encoding.ids]), token_type_ids=torch.tensor([encoding.type_ids]))
        output = result.logits[0] if claim else result.last_hidden_state[0].mean(0)
        cases.append({"ids": encoding.ids, "types": encoding.type_ids, "output": [round(v, 6) for v in output.tolist()]})
    return cases


def corpus_checksums(tokenizer: Tokenizer, articles: Path) -> str:
    """Return two bytes of a CRC for each sentence's ids, which tell nothing of its text."""
    sums = bytearray()
    with gzip.open(articles, "rt", encoding="utf-8") as rows:
        for row in rows:
            for line in json.loads(row)["text"].split("\n"):
                for sentence in line.split(". "):
                    ids = " ".join(map(str, tokenizer.encode(sentence).ids))
                    sums += (zlib.crc32(ids.encode()) & 0xFFFF).to_bytes(2, "big")
    return base64.b64encode(sums).decode()


def encoders(articles: Path) -> Iterator[dict[str, Any]]:
    for model in (EMBEDDER, RERANKER, VERIFIER):
        tokenizer = load_tokenizer(model)
        claim = "" if model == EMBEDDER else CLAIM
        yield {
            "model": model,
            "first": PROSE * 12,
            "second": claim,
            "cases": outputs(model, claim, LENGTHS),
            "texts": [{"text": text, "ids": tokenizer.encode(text).ids} for text in AWKWARD],
            "corpus": corpus_checksums(tokenizer, articles),
        }


def multilingual(_: Path) -> Iterator[dict[str, Any]]:
    for model, claim, lengths in (
        (MULTILINGUAL_RERANKER, SPANISH_CLAIM, [17, 64, 512]),
        (MULTILINGUAL_VERIFIER, SPANISH_CLAIM, [64, 130]),
    ):
        tokenizer = load_tokenizer(model)
        yield {
            "model": model,
            "first": PROSE * 12,
            "second": claim,
            "cases": outputs(model, claim, lengths),
            "texts": [{"text": text, "ids": tokenizer.encode(text).ids} for text in AWKWARD + SPANISH],
        }


def real_sentences(articles: Path) -> Iterator[tuple[dict[str, int], str, str]]:
    """Yield 100 sentences, each with its place (an article and byte offsets) and its article's text."""
    with gzip.open(articles, "rt", encoding="utf-8") as rows:
        texts = [json.loads(row)["text"] for row in rows]
    found = []
    for article, text in enumerate(texts):
        sentences = [s.strip() for line in text.split("\n") for s in line.split(". ") if 60 <= len(s) <= 300]
        if sentences:
            sentence = sentences[article % len(sentences)]
            start = text.encode().index(sentence.encode())
            found.append(({"article": article, "start": start, "end": start + len(sentence.encode())}, sentence, text))
    yield from found[:: len(found) // 100][:100]


def greedy(network: Any, tokenizer: Tokenizer, prompts: list[str]) -> Iterator[list[int]]:
    """Yield what is written for each prompt, without the start and end tokens."""
    tokenizer.enable_padding()
    for first in range(0, len(prompts), 20):
        batch = tokenizer.encode_batch(prompts[first : first + 20])
        ids, mask = torch.tensor([e.ids for e in batch]), torch.tensor([e.attention_mask for e in batch])
        written = network.generate(ids, attention_mask=mask, max_new_tokens=MAX_TOKENS, do_sample=False, num_beams=1)
        for row in written.tolist():
            yield row[1 : row.index(1) if 1 in row else None]


def generators(articles: Path) -> Iterator[dict[str, Any]]:
    paraphrase, translate = "Paraphrase this sentence: ", "translate English to German: "
    for model, prefix in ((SMALL_GENERATOR, paraphrase), (ORIGINAL_T5, translate), (GENERATOR, paraphrase)):
        repo, revision = model.split("@")
        network = transformers.AutoModelForSeq2SeqLM.from_pretrained(repo, revision=revision, dtype=torch.float32)
        tokenizer = load_tokenizer(model)
        real = [] if model == ORIGINAL_T5 else list(real_sentences(articles))
        own_ids = greedy(network, tokenizer, [prefix + sentence for sentence in SENTENCES])
        real_ids = greedy(network, tokenizer, [prefix + sentence for _, sentence, _ in real])
        yield {
            "model": model,
            "prefix": prefix,
            "maxTokens": MAX_TOKENS,
            "own": [
                {"sentence": sentence, "text": " ".join(tokenizer.decode(ids).split())}
                for sentence, ids in zip(SENTENCES, own_ids, strict=True)
            ],
            "real": [
                place | {"checksum": zlib.crc32(" ".join(map(str, ids)).encode())}
                for (place, _, _), ids in zip(real, real_ids, strict=True)
            ],
        }


def answers(network: Any, tokenizer: Tokenizer, question: str, context: str) -> list[dict[str, float]]:
    """Find the best span for each of LONGEST, scored as BERT's run_squad.py does for SQuAD v2."""
    asked = tokenizer.encode(question, add_special_tokens=False)
    whole = tokenizer.encode(context, add_special_tokens=False)
    whole.truncate(384 - 3 - len(asked), stride=128)
    spans: list[list[tuple[float, int, int]]] = [[] for _ in LONGEST]
    nones = []
    for stretch in [whole, *whole.overflowing]:
        window = tokenizer.post_process(asked, stretch)
        inputs = {"input_ids": torch.tensor([window.ids])}
        if network.config.model_type == "bert":
            inputs["token_type_ids"] = torch.tensor([window.type_ids])
        with torch.no_grad():
            result = network(**inputs)
        sums = result.start_logits[0][:, None] + result.end_logits[0][None, :]
        nones.append(float(sums[0, 0]))
        inside = sums[len(asked) + 2 : -1, len(asked) + 2 : -1]
        for found, longest in zip(spans, LONGEST, strict=True):
            allowed = torch.ones_like(inside).triu().tril(longest - 1).bool()
            start, end = divmod(int(inside.masked_fill(~allowed, -torch.inf).argmax()), len(inside))
            found.append((float(inside[start, end]), stretch.offsets[start][0], stretch.offsets[end][1]))
    return [
        {"start": len(context[:start].encode()), "end": len(context[:end].encode()), "score": round(score - min(nones), 4)}
        for score, start, end in (max(found, key=lambda span: span[0]) for found in spans)
    ]


def own_answers(network: Any, tokenizer: Tokenizer) -> list[dict[str, Any]]:
    return [{"question": q, "context": c, "answers": answers(network, tokenizer, q, c)} for q, c in QUESTIONS]


def extractors(articles: Path) -> Iterator[dict[str, Any]]:
    repo, revision = EXTRACTOR.split("@")
    network = transformers.AutoModelForQuestionAnswering.from_pretrained(repo, revision=revision, dtype=torch.float32)
    tokenizer = load_tokenizer(EXTRACTOR)
    real = []
    for i, (place, sentence, text) in enumerate(real_sentences(articles)):
        # Every tenth context is a whole article; the others are a few hundred bytes, to keep the test short.
        data, reach = text.encode(), len(text.encode()) if i % 10 == 0 else 100
        start = data.rfind(b" ", 0, max(place["start"] - reach, 0)) + 1
        end = (data + b" ").find(b" ", min(place["end"] + reach, len(data)))
        found = answers(network, tokenizer, sentence, data[start:end].decode())
        real.append({"question": place, "context": place | {"start": start, "end": end}, "answers": found})
    yield {"model": EXTRACTOR, "longest": LONGEST, "own": own_answers(network, tokenizer), "real": real}


def tiny(_: Path) -> Iterator[dict[str, Any]]:
    """Save random checkpoints of the architectures that have no small public one, and record them."""
    letters = string.ascii_lowercase + string.digits
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *("##" + c for c in letters), *".,;?"]
    tokenizer = Tokenizer.from_str(BertWordPieceTokenizer({token: i for i, token in enumerate(vocabulary)}).to_str())
    common: dict[str, Any] = {"vocab_size": len(vocabulary), "max_position_embeddings": 384, "initializer_range": 0.5}
    bert = transformers.BertConfig(hidden_size=8, intermediate_size=16, num_hidden_layers=2, num_attention_heads=2, **common)
    distilbert = transformers.DistilBertConfig(dim=8, hidden_dim=16, n_layers=2, n_heads=2, **common)
    torch.manual_seed(0)
    extractor: Any = transformers.AutoModelForQuestionAnswering.from_config(bert)
    classifier: Any = transformers.AutoModelForSequenceClassification.from_config(distilbert)
    for name, network in (("tiny-bert", extractor), ("tiny-distilbert", classifier)):
        for weights in network.eval().parameters():
            weights.data += 0.1 * torch.randn_like(weights)  # or all biases and norms would be alike
        network.save_pretrained(HERE / name)
        tokenizer.save(str(HERE / name / "tokenizer.json"), pretty=False)
    with torch.no_grad():
        logits = classifier(torch.tensor([tokenizer.encode(PROSE, CLAIM).ids])).logits[0]
        first = classifier.distilbert(torch.tensor([tokenizer.encode(PROSE).ids])).last_hidden_state[0, 0]
    yield {
        "extractor": {"model": "testdata/tiny-bert", "longest": LONGEST, "own": own_answers(extractor, tokenizer)},
        "classifier": {"model": "testdata/tiny-distilbert", "pair": [PROSE, CLAIM], "logits": logits.tolist(), "first": first.tolist()},
    }


def main() -> None:
    parts = {"encoders": encoders, "multilingual": multilingual, "generators": generators, "extractors": extractors, "tiny": tiny}
    versions = {"versions": f"transformers {transformers.__version__}, torch {torch.__version__}"}
    for part in sys.argv[2:] or parts:
        lines = [json.dumps(row | versions, separators=(",", ":")) + "\n" for row in parts[part](Path(sys.argv[1]))]
        name = "references" if part == "encoders" else part
        (HERE / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
