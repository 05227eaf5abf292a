"""Prints what transformers makes of pairs of evidence and claim, with nothing but an exported folder.

    reference.py FOLDER < pairs.json

cmd/starter/parity_test.go sets Factflow's own runtime beside it.
"""

import json
import sys

import torch
import transformers

folder = sys.argv[1]
tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
model = getattr(transformers, transformers.AutoConfig.from_pretrained(folder).architectures[0]).from_pretrained(folder).eval()


def span(evidence, claim):
    inputs = tokenizer(claim, evidence, return_offsets_mapping=True, return_tensors="pt")
    offsets = inputs.pop("offset_mapping")[0].tolist()
    out = model(**inputs)
    starts, ends = out.start_logits[0].tolist(), out.end_logits[0].tolist()
    places = [i for i, text in enumerate(inputs.sequence_ids()) if text == 1]
    score, first, last = max((starts[i] + ends[j], i, j) for i in places for j in places if 0 <= j - i < 100)
    return {"text": evidence[offsets[first][0] : offsets[last][1]], "scores": [score - starts[0] - ends[0]]}


def text(evidence, _):
    written = model.generate(**tokenizer(evidence, return_tensors="pt"), max_new_tokens=48, do_sample=False)
    return {"text": tokenizer.decode(written[0], skip_special_tokens=True)}


def logits(evidence, claim):
    return {"scores": model(**tokenizer(evidence, claim, return_tensors="pt")).logits[0].tolist()}


name = type(model).__name__
answer = span if name.endswith("QuestionAnswering") else text if name.endswith("Generation") else logits
with torch.no_grad():
    for pair in json.load(sys.stdin):
        print(json.dumps(answer(*pair)))
