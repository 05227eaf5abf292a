"""Turns rows of token ids into a model's inputs."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

import torch
from torch.nn.utils.rnn import pad_sequence

IGNORED = -100  # the label that transformers leaves out of the loss


class Row(TypedDict):
    ids: list[int]
    types: NotRequired[list[int]]
    # The answer's first and last token for qa, the claim's tokens for generator, and the label for verifier.
    target: list[int]


def pieces(rows: list[Row], tokens: int) -> Iterator[list[Row]]:
    """Cuts a batch into pieces of like length, which bounds memory and wastes little on padding."""
    rest = sorted(rows, key=lambda row: -len(row["ids"]))
    while rest:
        count = max(1, tokens // len(rest[0]["ids"]))
        yield rest[:count]
        rest = rest[count:]


def padded(lists: list[list[int]], value: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(one) for one in lists], batch_first=True, padding_value=value)


def inputs(job: str, rows: list[Row], pad: int, typed: bool) -> dict[str, torch.Tensor]:
    tensors = {
        "input_ids": padded([row["ids"] for row in rows], pad),
        "attention_mask": padded([[1] * len(row["ids"]) for row in rows], 0),
    }
    if typed:
        tensors["token_type_ids"] = padded([row["types"] for row in rows], 0)
    targets = padded([row["target"] for row in rows], IGNORED)
    if job == "qa":
        return tensors | {"start_positions": targets[:, 0], "end_positions": targets[:, 1]}
    return tensors | {"labels": targets if job == "generator" else targets[:, 0]}
