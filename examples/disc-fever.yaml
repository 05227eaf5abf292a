# FactFormer's classifier, near the thesis's setting: an encoder that was trained on NLI alone, gold evidence, two labels, and
# a test set with about 72 % of supported claims. FEVER's training file has that share, so a part of it is held out.
#
# Put that file, with the text of its evidence, beside this one. docs/datasets.md describes its form.
name: DisC on FEVER
data:
  format: fever
  file: train.evidence.jsonl.gz
  two_labels: true
  limit: 400

# The thesis learns from all claims, for 20 epochs in batches of 1,024.
# Encoding a claim and its evidence takes about 0.2 s of one core.
train:
  test_share: 0.2
  limit: 1100
  epochs: 5
  batch: 64

models:
  encode: sentence-transformers/distilbert-base-nli-mean-tokens # the thesis's is bert-base-nli-cls-token, of the same series

sweep:
  - retrievers: given
    verifiers: disc
